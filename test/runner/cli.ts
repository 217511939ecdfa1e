import { cli, MAIN } from '../support/cli.js';

export const CONFORMANCE = [MAIN, 'conformance'];
export const REFERENCE = [process.execPath, ...CONFORMANCE, 'serve'];

export const faulty = (...faults) => [process.execPath, 'test/runner/faulty.mjs', ...faults];

export function conformance(args, input = '') {
  return cli('.', ['conformance', ...args], { input });
}

/** The JSON report, with the exit code as `status`. */
export function report(options, command) {
  const { status, stdout } = conformance(['run', '--format', 'json', ...options, '--', ...command]);
  return { status, ...JSON.parse(stdout) };
}
