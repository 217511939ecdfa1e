import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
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

/** One character added, dropped or changed, or two neighbours swapped. */
function isOneEditApart(first: string, second: string): boolean {
  // One edit changes the length by a character at most, and leaves one end alone in a key that is long enough.
  if (Math.abs(first.length - second.length) > 2) return false;
  if (first[0] !== second[0] && first.at(-1) !== second.at(-1)) return false;
  const [a, b] = [[...first], [...second]];
  const differsAt = a.findIndex((character, index) => character !== b[index]);
  const at = differsAt === -1 ? a.length : differsAt;
  const restMatches = (skipA: number, skipB: number): boolean =>
    a.slice(at + skipA).join('') === b.slice(at + skipB).join('');
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restMatches(2, 2);
  return swapped || restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1);
}
