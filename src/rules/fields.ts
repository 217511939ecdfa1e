// The decoder finds these, in the keys that a profile knows.
import type { FieldCode } from '../core/diagnostics/diagnostic.js';
import { describeRefusal, REWRITE_VALUE } from '../hosts/refusals.js';
import type { Rule } from '../hosts/rule.js';
import { quoteFreeText } from './fixes/quotes.js';

export const FIELD_RULES: Record<FieldCode, Rule> = {
  'invalid-type': {
    level: 'error',
    summary: 'A value has the wrong type, or is empty',
    help: 'A host drops such a value, or the whole file, so a restriction that it states does not apply. Write the type that the message names. `--fix` puts quotes around a name or a description, as in `name: 404`.',
    message: describeRefusal,
    remedy: REWRITE_VALUE,
    fix: (file, { field, at }) =>
      field && file.fields.get(field)?.meaning.freeText
        ? quoteFreeText(file).filter(({ start }) => start === at?.start)
        : [],
  },
  'invalid-value': {
    level: 'error',
    summary: 'A value is not one that the key takes',
    help: 'The type is right, but the host does not know the value, and drops it or the whole file. Write one of those that the message names.',
    message: describeRefusal,
    remedy: REWRITE_VALUE,
  },
  'missing-field': {
    level: 'error',
    summary: 'A required key is absent',
    help: 'The host does not load the file without this key. Add it.',
    message: describeRefusal,
    remedy: 'Add the key.',
    supersedes: ['no-header'],
  },
  'unknown-field': {
    level: 'error',
    summary: 'The format allows no such key',
    help: 'This format has a closed set of keys, and a strict reader refuses the whole file. Check the spelling, move the entry under `metadata` if the format has that key, or remove it.',
    message: ({ expected }) => `This key is not allowed. The format takes ${expected}.`,
    remedy: 'Check the spelling, or remove the key.',
  },
};
