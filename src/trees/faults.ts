import type { Fault } from '../core/diagnostics/fault.js';
import { unreadable } from '../engine/tree.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'It is gone, it is a link that leads nowhere, or its name is not UTF-8.',
  ENOTDIR: 'A file stands where a folder should.',
  ELOOP: 'It is a link that leads back to itself.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
};

/** Uses the error's code alone: its message can hold the target of a link. */
export function systemFault(error: unknown): Fault {
  const code = errorCode(error);
  return unreadable(CAUSES[code] ?? `The system reports ${code}.`);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : 'an unknown error';
}
