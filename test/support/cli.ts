import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const MAIN = resolve('dist/cli/main.cjs');

export function cli(cwd, args, options = {}) {
  return spawnSync(process.execPath, [MAIN, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
}

/** The JSON report, with the exit code as `status` and each finding in `found` as `source code field`. */
export function report(cwd, args, options) {
  const { status, stdout, stderr } = cli(cwd, [...args, '--format', 'json'], options);
  if (stdout === '') throw new Error(`No report. Exit ${status}: ${stderr}`);
  const json = JSON.parse(stdout);
  const found = json.findings.map(({ source, code, field }) =>
    [source, code, field].filter(Boolean).join(' '),
  );
  return { status, stderr, ...json, found };
}

const AS_TERMINAL = 'data:text/javascript,Object.assign(process.stdout, { isTTY: true, columns: 80 })';

/** Runs the command so that it takes its standard output for a terminal. */
export function cliOnTerminal(cwd, args) {
  return spawnSync(process.execPath, ['--import', AS_TERMINAL, MAIN, ...args], { cwd, encoding: 'utf8' });
}
