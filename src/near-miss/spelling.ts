import type { FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
import { withoutInvisibles } from './key-line.js';

/** Shorter keys are one edit from ordinary words: `model` from `mode`, `tools` from `tool`. */
const MIN_LENGTH_FOR_TYPOS = 8;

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

/** The owned key that `key` is, or stands for. */
export function keyMeant(key: string, fields: FieldTable): string | undefined {
  const bare = bareKey(key);
  for (const [owned, { marks }] of fields) {
    if (bare === bareKey(owned) || marks.mistakenFor?.includes(key)) return owned;
    if (owned.length >= MIN_LENGTH_FOR_TYPOS && isOneEditApart(key, owned)) return owned;
  }
  return undefined;
}

function bareKey(key: string): string {
  return withoutInvisibles(key).replace(/[-_]/g, '').toLowerCase();
}

/** One character added, dropped or changed, or two neighbours swapped. */
function isOneEditApart(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) > 2) return false;
  const [a, b] = [[...first], [...second]];
  const differsAt = a.findIndex((character, index) => character !== b[index]);
  const at = differsAt === -1 ? a.length : differsAt;
  const restMatches = (skipA: number, skipB: number): boolean =>
    a.slice(at + skipA).join('') === b.slice(at + skipB).join('');
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restMatches(2, 2);
  return swapped || restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1);
}
