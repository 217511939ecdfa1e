// The decoder finds these. One of them ends the decoding, so no field is validated.

import type { Rule } from '../hosts/rule.js';
import { fixCloser } from './fixes/delimiters.js';
import { indentExamples } from './fixes/examples.js';
import { quoteFreeText } from './fixes/quotes.js';

/** The parser stops at the first mistake, which may lie far from its cause, so the whole header is looked at. */
const fix: NonNullable<Rule['fix']> = (file) => {
  for (const attempt of [fixCloser, indentExamples, quoteFreeText]) {
    const edits = attempt(file);
    if (edits.length > 0) return edits;
  }
  return [];
};

type StructureCode =
  | 'invalid-encoding'
  | 'unterminated'
  | 'limit-exceeded'
  | 'yaml-syntax'
  | 'alias-or-merge-forbidden'
  | 'unsupported-yaml'
  | 'duplicate-key'
  | 'root-type';

export const STRUCTURE_RULES: Record<StructureCode, Rule> = {
  'invalid-encoding': {
    level: 'error',
    summary: 'The file is not UTF-8',
    message: () => 'The file is not UTF-8.',
    help: 'A host reads the file as UTF-8, and finds no header in UTF-16, or wrong characters in Latin-1. Save the file as UTF-8.',
  },
  unterminated: {
    level: 'error',
    summary: 'The header is never closed',
    message: () => 'The header is never closed, so none of its keys applies.',
    help: 'Without a closing line a host takes the whole header for prose, and applies none of its keys. End the header with a line of exactly three dashes. `--fix` removes blanks after them.',
    fix,
  },
  'limit-exceeded': {
    level: 'error',
    summary: 'The input is past a limit',
    help: 'What is too large is refused whole, and never read in part. The message names the limit. Move long text from the header to the body.',
    fix: fixCloser,
  },
  'yaml-syntax': {
    level: 'error',
    summary: 'The header is not valid YAML',
    message: ({ expected }) => `This is not valid YAML: expected ${expected}.`,
    help: 'Hosts differ in what they make of broken YAML, and some load the file with none of its restrictions. The cause is most often `: ` in a value, or `[`, `{`, `*`, `@`, `%` or a backtick at its start. Put the value in quotes. `--fix` quotes free text. The finding says what each host does with the file, as far as a run has shown.',
    fix,
  },
  'alias-or-merge-forbidden': {
    level: 'error',
    summary: 'The header has an alias or a merge key',
    help: 'With `*name` or `<<`, a value stands somewhere other than where it takes effect, and not every host follows them. Write the value out. If the star is text, put the value in quotes.',
    fix,
  },
  'unsupported-yaml': {
    level: 'error',
    summary: 'The header has YAML that readers disagree on',
    help: 'Anchors, tags, directives, document markers, `?` keys, a list or a map as a key (as in `{{ title }}`) and invisible controls are read differently by different parsers. Remove it, or put the value in quotes.',
    fix,
  },
  'duplicate-key': {
    level: 'error',
    summary: 'A key stands twice',
    message: ({ field }) => `${field === undefined ? 'This key' : `"${field}"`} stands twice.`,
    help: 'One host takes the first value, another the last, and a third drops the whole header. Keep one of the two.',
    fix,
  },
  'root-type': {
    level: 'error',
    summary: 'The header is not a map',
    help: 'The header is a list or plain text, so it sets no key. Write `key: value` entries, with a space after each colon.',
    fix,
  },
};
