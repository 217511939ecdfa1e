import { spawnSync } from 'node:child_process';

export const CONFORMANCE = ['dist/cli/main.cjs', 'conformance'];
export const REFERENCE = [process.execPath, ...CONFORMANCE, 'serve'];

export function conformance(args, input = '') {
  return spawnSync(process.execPath, [...CONFORMANCE, ...args], { input, encoding: 'utf8' });
}

/** The JSON report, with the exit code as `status`. */
export function report(options, command) {
  const { status, stdout } = conformance(['run', '--format', 'json', ...options, '--', ...command]);
  return { status, ...JSON.parse(stdout) };
}
