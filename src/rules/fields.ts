// The decoder finds these, in the fields that a profile owns.
import { quoteFreeText } from './fixes/quotes.js';
import type { Rule } from './rule.js';

export const FIELD_RULES: readonly Rule[] = [
  {
    code: 'invalid-type',
    level: 'error',
    summary: 'A value has the wrong YAML type, or is missing',
    help: 'A host drops such a value, or the whole file, so a restriction that it states does not apply. Write the type that the message names. `--fix` puts quotes around free text, as in `name: 404`.',
    fix: (file, { field, at }) =>
      field && file.fields.get(field)?.meaning.freeText
        ? quoteFreeText(file).filter(({ start }) => start === at?.start)
        : [],
  },
  {
    code: 'invalid-value',
    level: 'error',
    summary: 'A value is not one that the key takes',
    help: 'The type is right, but the host does not know the value, and drops it or the whole file. Write one of those that the message names.',
  },
  {
    code: 'missing-field',
    level: 'error',
    summary: 'A required key is absent',
    help: 'The host does not load the file without this key. Add it.',
    supersedes: ['no-header'],
  },
  {
    code: 'unknown-field',
    level: 'error',
    summary: 'The format allows no such key',
    help: 'This format has a closed set of keys, and a reader that holds to it refuses the whole file. Check the spelling, move the entry under `metadata` if the format has that key, or remove it.',
  },
];
