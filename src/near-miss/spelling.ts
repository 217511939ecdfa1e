import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
import { isOneEditApart } from './distance.js';
import { keyOfLine, withoutInvisibles } from './key-line.js';

/** Shorter keys are one edit from ordinary words: `model` from `mode`, `tools` from `tool`. */
const MIN_LENGTH_FOR_TYPOS = 8;

interface Spelling {
  readonly owned: string;
  readonly ownedBare: string;
  readonly mistakenFor: readonly string[];
}

const spellings = new WeakMap<FieldTable, readonly Spelling[]>();

/** Finds unowned keys that were meant as owned ones, and so set nothing. */
export function findMisspelledFields({ root }: Document, fields: FieldTable): Fault[] {
  return root.pairs.flatMap(({ key, keyAt }): Fault[] => {
    const field = fields.has(key) ? undefined : keyMeant(key, fields);
    if (field === undefined) return [];
    const hint = 'As it is written, the key is ignored.';
    return [
      { code: 'misspelled-field', at: keyAt, field, expected: `the key to be spelled "${field}"`, hint },
    ];
  });
}

export function startsWithKeyMeant(line: string, fields: FieldTable): boolean {
  const key = keyOfLine(line);
  return key !== undefined && keyMeant(key, fields) !== undefined;
}

/** The owned key that `key` is, or stands for. */
function keyMeant(key: string, fields: FieldTable): string | undefined {
  const bare = bareKey(key);
  return spellingsOf(fields).find(
    ({ owned, ownedBare, mistakenFor }) =>
      bare === ownedBare ||
      mistakenFor.includes(bare) ||
      (owned.length >= MIN_LENGTH_FOR_TYPOS && isOneEditApart(key, owned)),
  )?.owned;
}

function spellingsOf(fields: FieldTable): readonly Spelling[] {
  const known = spellings.get(fields);
  if (known) return known;
  const all = Array.from(fields, ([owned, { meaning }]) => ({
    owned,
    ownedBare: bareKey(owned),
    mistakenFor: (meaning.mistakenFor ?? []).map(bareKey),
  }));
  spellings.set(fields, all);
  return all;
}

function bareKey(key: string): string {
  return withoutInvisibles(key).replace(/[-_]/g, '').toLowerCase();
}
