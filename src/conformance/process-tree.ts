import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';

/** A program with all that it starts, since `npx`, `go run` and shell scripts do their work in a child. */
export interface ProcessTree {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Resolves to how the program ended: "exit code 1", "signal SIGSEGV". */
  readonly ended: Promise<string>;
  kill(): void;
}

const HAS_PROCESS_GROUPS = process.platform !== 'win32';
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function startProcessTree([program = '', ...args]: readonly string[]): Promise<ProcessTree> {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], detached: HAS_PROCESS_GROUPS });
  const { pid, stdin, stdout } = child;
  if (pid === undefined) {
    const [error]: NodeJS.ErrnoException[] = await once(child, 'error');
    throw new UsageError(
      `cannot start ${printable(program)} (${error?.code}). Give a program, then its arguments; no shell is used.`,
    );
  }
  // A write to a program that has ended fails, and `ended` tells why.
  stdin.on('error', () => {});
  const ended = once(child, 'exit').then(([code, signal]) =>
    signal ? `signal ${signal}` : `exit code ${code}`,
  );

  const kill = (): void => {
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
    try {
      process.kill(HAS_PROCESS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // Nothing of it is left.
    }
    stdin.destroy();
    stdout.destroy();
  };
  // In a group of its own, the program does not hear the terminal's Ctrl-C.
  const interrupt = (signal: NodeJS.Signals): void => {
    kill();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.on(signal, interrupt);

  return { stdin, stdout, ended, kill };
}
