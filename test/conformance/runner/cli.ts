import { vi } from 'vitest';
import { createProgram } from '../../../src/cli/program.js';
import { MAIN } from '../../support/cli.js';

export const REFERENCE = [process.execPath, MAIN, 'conformance', 'serve'];

export const faulty = (...faults) => [process.execPath, 'test/conformance/runner/faulty.mjs', ...faults];

/** What `action` prints, and the exit code that it gives as `status`. */
export async function captured(action) {
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  try {
    const status = await action();
    const [stdout, stderr] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
    return { status, stdout, stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Runs the command in this process, which is much quicker than starting one. A usage error rejects. */
export function conformance(args) {
  return captured(async () => {
    await createProgram().parseAsync(['conformance', ...args], { from: 'user' });
    const status = process.exitCode;
    process.exitCode = undefined;
    return status;
  });
}

/** The JSON report of `conformance run`, with the exit code as `status`. */
export async function report(options, command) {
  const { status, stdout } = await conformance(['run', '--format', 'json', ...options, '--', ...command]);
  return { status, ...JSON.parse(stdout) };
}

/** An implementation that needs no process. Its replies go through JSON, as a real one's do. */
export const inMemory = (decode) => async (input) => ({
  kind: 'reply',
  reply: JSON.parse(JSON.stringify(decode(input))),
});
