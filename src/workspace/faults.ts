import type { Fault } from '../diagnostics/fault.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'It is gone, it is a link that leads nowhere, or its name is not UTF-8.',
  ENOTDIR: 'A file stands where a folder should.',
  ELOOP: 'It is a link that leads back to itself.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
};

export const OUTSIDE_ROOT: Fault = {
  code: 'outside-root',
  expected: 'a link to a place inside the folders that are being read',
  hint: 'Copy the target in, or allow the folder that holds it.',
};

export function unreadable(hint: string): Fault {
  return { code: 'unreadable', expected: 'a readable file or folder', hint };
}

/** Uses the error's code alone: its message can hold the target of a link. */
export function systemFault(error: unknown): Fault {
  const code = errorCode(error);
  return unreadable(CAUSES[code] ?? `The system reports ${code}.`);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : 'an unknown error';
}
