import type { FieldTable } from '../decoders/struct.js';

/** Blanks, and characters that take no room on screen. */
const INVISIBLE = /[\s\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

export function withoutInvisibles(text: string): string {
  // Most text is plain ASCII, and the Unicode classes are slow to compile.
  return /[^ -~]/.test(text) ? text.replace(INVISIBLE, '') : text.replaceAll(' ', '');
}

export function withoutIndent(line: string): string {
  const [firstVisible = ''] = withoutInvisibles(line);
  return firstVisible === '' ? '' : line.slice(line.indexOf(firstVisible));
}

/** The key that a line of raw text starts with, if it starts like an entry. */
export function keyOfLine(line: string): string | undefined {
  const colon = line.indexOf(':');
  if (colon === -1) return undefined;
  const key = withoutIndent(line.slice(0, colon)).trimEnd();
  return key.replace(/^(["'])(.*)\1$/, '$2');
}

export function startsWithOwnedKey(line: string, fields: FieldTable): boolean {
  const key = keyOfLine(line);
  return key !== undefined && fields.has(key);
}
