import type { Fault } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { type Reached, unreadable } from '../core/file-tree.js';

export const DANGLING = unreadable('It is a symlink whose target does not exist.');

const NO_TARGET: Readonly<Record<string, Fault>> = {
  ENOENT: unreadable('It does not exist, or its name is not UTF-8.'),
  ENOTDIR: unreadable('A file stands where a folder should.'),
  ELOOP: unreadable('It is a symlink that leads back to itself.'),
};

/** Uses only the error's code, because its message can hold the target of a symlink. */
export function systemFault(error: unknown): Fault {
  const code = errorCode(error);
  const isDenied = code === 'EACCES' || code === 'EPERM';
  return NO_TARGET[code] ?? unreadable(isDenied ? 'Permission is denied.' : `The system reports ${code}.`);
}

/** Tells a symlink that has no target from one whose target may exist, but cannot be reached. */
export function leadsNowhere({ fault }: Reached): boolean {
  return fault !== undefined && [DANGLING, ...Object.values(NO_TARGET)].includes(fault);
}

export function tooManyEntries(limit: number): Fault {
  return { code: 'limit-exceeded', expected: `a folder of at most ${withCommas(limit)} entries` };
}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : 'an unknown error';
}
