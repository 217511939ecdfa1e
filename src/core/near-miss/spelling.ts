// Finds the key of the profile that an author meant by a misspelled one.
import type { Meaning } from '../decoders/meaning.js';
import type { FieldTable } from '../decoders/struct.js';
import { isOneEditApart } from './distance.js';
import { skeleton } from './key-line.js';

/** A shorter key is one edit from ordinary words, as `model` is from `mode`. So it is matched that loosely only if it grants or restricts. */
const MIN_LENGTH_FOR_TYPOS = 8;
/** Longer text is skipped, because no key is so long and normalising it can take quadratic time. */
const MAX_NORMALISED_LENGTH = 200;

interface Spelling {
  readonly field: string;
  readonly bare: string;
  readonly takesTypos: boolean;
  readonly distinctFrom: readonly string[];
}

/** By the length of a key, the spellings that it can be near. Most keys are then tried against only a few. */
const spellings = new WeakMap<FieldTable, ReadonlyMap<number, readonly Spelling[]>>();

/** The key of the profile that `key` is, or is a misspelling of. */
export function keyMeant(key: string, fields: FieldTable): string | undefined {
  if (fields.has(key)) return key;
  const written = bareKey(key);
  let near: string | undefined;
  for (const { field, bare, takesTypos, distinctFrom } of spellingsOf(fields).get(written.length) ?? []) {
    if (bare === written) return field;
    if (takesTypos && isOneEditApart(written, bare) && !distinctFrom.includes(key)) near ??= field;
  }
  return near;
}

/** For a key of the user's own. Below four letters most edits give another word, so only a swap counts. */
export function isMisspellingOf(known: string, key: string): boolean {
  const [meant, written] = [bareKey(known), bareKey(key)];
  const letters = (word: string): string => [...word].sort().join('');
  if (meant === written) return true;
  return (
    isOneEditApart(written, meant) &&
    (meant.length >= 4 || (meant.length === 3 && letters(meant) === letters(written)))
  );
}

function grantsOrRestricts({ authority, hasAuthority = false }: Meaning): boolean {
  return authority ? authority.kind !== 'descriptive' : hasAuthority;
}

function spellingsOf(fields: FieldTable): ReadonlyMap<number, readonly Spelling[]> {
  const known = spellings.get(fields);
  if (known) return known;
  const all = [...fields].flatMap(([field, { meaning }]) => {
    const takesTypos = field.length >= MIN_LENGTH_FOR_TYPOS || grantsOrRestricts(meaning);
    const { mistakenFor = [], distinctFrom = [] } = meaning;
    return [field, ...mistakenFor].map((key) => ({ field, bare: bareKey(key), takesTypos, distinctFrom }));
  });
  const byLength = new Map<number, Spelling[]>();
  for (const spelling of all) {
    // One character is up to two code units long.
    for (const length of [-2, -1, 0, 1, 2].map((more) => spelling.bare.length + more))
      byLength.set(length, [...(byLength.get(length) ?? []), spelling]);
  }
  spellings.set(fields, byLength);
  return byLength;
}

function bareKey(key: string): string {
  if (/^[a-z]*$/.test(key)) return key;
  if (/^[\w-]*$/.test(key)) return key.replace(/[-_]/g, '').toLowerCase();
  const visible = skeleton(key, '-');
  const plain = visible.length > MAX_NORMALISED_LENGTH ? visible : visible.normalize('NFKC');
  // A Markdown editor puts a backslash before a dash or an underscore.
  return plain.replace(/\\?[-_]/g, '').toLowerCase();
}
