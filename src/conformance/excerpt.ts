import { inspect } from 'node:util';

const MAX_LENGTH = 200;

/** A value on one short line, however large or deep an implementation made it. */
export function excerpt(value: unknown): string {
  if (value === undefined) return 'nothing';
  const text = inspect(value, { depth: 3, compact: true, breakLength: Infinity });
  return shortened(text);
}

export function shortened(text: string): string {
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).toWellFormed()}…` : text;
}
