// Finds keys that a lost line break or a stray indent has put inside another key's text.
import type { Field, FieldTable } from '../decoders/struct.js';
import { keyOfLine } from './key-line.js';
import { keyMeant } from './spelling.js';

/** As in "disable model invocation". */
const MAX_WORDS = 3;
/** How far before and after a colon its key and its value are looked for. */
const REACH = 100;
/** Blanks, a typed `\n`, and punctuation other than `-` and `_`. */
const BETWEEN_WORDS = /\\n|[\s!-,./;-@[-^`{-~\u2018-\u201F\u3001\u3002]/;

export interface KeyInText {
  readonly written: string;
  readonly field: Field;
}

/** Each known key that stands before a colon, in any spelling. */
export function* keysIn(text: string, fields: FieldTable): Generator<KeyInText> {
  let from = 0;
  for (const { index } of text.matchAll(/[:\uFF1A]/g)) {
    const before = text.slice(from, index).trimEnd().slice(-REACH);
    const after = text.slice(index + 1, index + REACH);
    from = index + 1;

    const words = before.split(BETWEEN_WORDS).filter((word) => word !== '');
    const phrases = Array.from({ length: MAX_WORDS }, (_, count) => words.slice(-count - 1).join(' '));
    // A key may have run into the word before it.
    const joined = [...fields.keys()].filter((key) => before.endsWith(key));
    for (const written of [...joined, ...phrases]) {
      const field = fieldMeant(written, after, fields);
      if (field) yield { written, field };
    }
  }
}

/** True if taking `text` for one value could hide a key that does more than describe. */
export function holdsAuthority(text: string, fields: FieldTable): boolean {
  for (const { field } of keysIn(text, fields)) {
    if (!field.meaning.freeText && field.meaning.authority?.kind !== 'descriptive') return true;
  }
  return false;
}

export function startsWithKeyMeant(line: string, fields: FieldTable): boolean {
  const key = keyOfLine(line);
  return key !== undefined && fieldMeant(key, line.slice(line.indexOf(':') + 1), fields) !== undefined;
}

function fieldMeant(written: string, value: string, fields: FieldTable): Field | undefined {
  const known = keyMeant(written, fields);
  const field = known === undefined ? undefined : fields.get(known);
  if (field?.shape.kind !== 'literal' || written === known || !/^[A-Za-z][a-z]*$/.test(written)) return field;
  // "Context: a full shed" is prose, since a key with a fixed set of values would have one of them.
  const word = /\w+/.exec(value)?.[0].toLowerCase();
  return field.shape.values.some((one) => String(one).toLowerCase() === word) ? field : undefined;
}
