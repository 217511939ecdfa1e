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

const spellings = new WeakMap<FieldTable, readonly Spelling[]>();

/** The key of the profile that `key` is, or is a misspelling of. */
export function keyMeant(key: string, fields: FieldTable): string | undefined {
  if (fields.has(key)) return key;
  const written = bareKey(key);
  const known = spellingsOf(fields);
  const meant =
    known.find(({ bare }) => bare === written) ??
    known.find(
      ({ bare, takesTypos, distinctFrom }) =>
        takesTypos && !distinctFrom.includes(key) && isOneEditApart(written, bare),
    );
  return meant?.field;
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

function spellingsOf(fields: FieldTable): readonly Spelling[] {
  const known = spellings.get(fields);
  if (known) return known;
  const all = [...fields].flatMap(([field, { meaning }]) => {
    const takesTypos = field.length >= MIN_LENGTH_FOR_TYPOS || grantsOrRestricts(meaning);
    const { mistakenFor = [], distinctFrom = [] } = meaning;
    return [field, ...mistakenFor].map((key) => ({ field, bare: bareKey(key), takesTypos, distinctFrom }));
  });
  spellings.set(fields, all);
  return all;
}

function bareKey(key: string): string {
  if (/^[a-z]*$/.test(key)) return key;
  const visible = skeleton(key, '-');
  const plain = visible.length > MAX_NORMALISED_LENGTH ? visible : visible.normalize('NFKC');
  // A Markdown editor puts a backslash before a dash or an underscore.
  return plain.replace(/\\?[-_]/g, '').toLowerCase();
}
