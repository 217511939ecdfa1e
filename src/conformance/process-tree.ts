import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';

/** A program with all that it starts, since `npx`, `go run` and shell scripts do their work in a child. */
export interface ProcessTree {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Resolves to how the program ended, such as "exit code 1". Rejects with a `UsageError` if it could not start. */
  readonly ended: Promise<string>;
  kill(): void;
}

const IS_WINDOWS = process.platform === 'win32';
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function startProcessTree([program = '', ...args]: readonly string[]): Promise<ProcessTree> {
  // On Windows, Node's own `spawn` cannot start a `.cmd` file such as `npx`.
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], detached: !IS_WINDOWS });
  const ended = once(child, 'exit').then(
    ([code, signal]) => (signal ? `signal ${signal}` : `exit code ${code}`),
    (error: NodeJS.ErrnoException) => {
      throw new UsageError(
        `cannot start ${printable(program)} (${error.code}). Give a program, then its arguments; no shell is used.`,
      );
    },
  );
  const { pid, stdin, stdout } = child;
  // The program did not start, so `ended` rejects with the reason.
  if (pid === undefined || !stdin || !stdout) throw await ended;
  // On Windows, a missing program is only reported later, to whoever is waiting for its reply.
  ended.catch(() => {});
  // A write to a program that has ended fails, and `ended` tells why.
  stdin.on('error', () => {});

  const kill = (): void => {
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
    if (!IS_WINDOWS) killGroup(pid);
    else if (child.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    stdin.destroy();
    stdout.destroy();
  };
  // The program is in a process group of its own, so the terminal's Ctrl-C does not reach it.
  const interrupt = (signal: NodeJS.Signals): void => {
    kill();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.on(signal, interrupt);

  return { stdin, stdout, ended, kill };
}

function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // Every process of the group has ended already.
  }
}
