// `npm run fuzz` runs the shipped fuzzer on `watched-reference.ts`, or with `--against COMMAND` on that shell command.
import { spawnSync } from 'node:child_process';

const given = process.argv.slice(2);
const at = given.indexOf('--against');
const [options, command] =
  at === -1
    ? [
        ['--timeout', '30000', ...given],
        [process.execPath, '--import', 'tsx', 'property-tests/fuzz/watched-reference.ts'],
      ]
    : [given.slice(0, at), ['sh', '-c', given.slice(at + 1).join(' ')]];

const fuzz = ['dist/cli/main.cjs', 'conformance', 'fuzz', ...options, '--', ...command];
process.exitCode = spawnSync(process.execPath, fuzz, { stdio: 'inherit' }).status ?? 2;
