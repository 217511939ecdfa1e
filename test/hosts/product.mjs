import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const CLI = join(import.meta.dirname, '../../dist/cli/main.cjs');

/** Runs our built command line in a folder, and gives its JSON. If there is none, `failure` says why. */
export function ask(cwd, command, preset, ...flags) {
  const args = [CLI, command, '--preset', preset, '--format', 'json', ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return stdout
    ? JSON.parse(stdout)
    : { failure: `${command} gave no answer: ${stderr.trim().split('\n')[0]}` };
}
