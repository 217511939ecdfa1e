// The decoder finds these. One of them ends the decoding, so no field is validated.

import type { StructureCode } from '../core/diagnostics/diagnostic.js';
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

export const STRUCTURE_RULES: Record<StructureCode, Rule> = {
  'invalid-encoding': {
    level: 'error',
    summary: 'The file is not UTF-8',
    message: () => 'The file is not UTF-8.',
    remedy: 'Save it as UTF-8.',
    help: 'A host reads the file as UTF-8, and finds no header in UTF-16, or wrong characters in Latin-1. Save the file as UTF-8.',
  },
  unterminated: {
    level: 'error',
    summary: 'The header is never closed',
    message: () => 'The header is never closed, so none of its keys applies.',
    remedy: 'End the header with a line of exactly three dashes.',
    help: 'Without a closing line a host takes the whole header for prose, and applies none of its keys. End the header with a line of exactly three dashes. `--fix` removes blanks after them.',
    fix,
  },
  'limit-exceeded': {
    level: 'error',
    summary: 'The input is too large',
    message: ({ expected }) => `This is past a limit, so none of it is read: expected ${expected}.`,
    remedy: 'Make it smaller or split it up. Long text belongs in the body, not in the header.',
    help: 'A file, a header or a folder that is past a limit is refused whole, and never read in part. The message names the limit. Move long text from the header to the body.',
    fix: fixCloser,
  },
  'yaml-syntax': {
    level: 'error',
    summary: 'The header is not valid YAML',
    message: ({ expected, hint }) =>
      `This is not valid YAML, so some hosts drop the file or ignore its keys.${hint || expected === 'valid YAML' ? '' : ` The parser expected ${expected}.`}`,
    remedy: 'Check the indentation, and put a value with special characters in quotes.',
    help: 'Hosts differ in what they make of broken YAML, and some load the file with none of its restrictions. The cause is most often `: ` in a value, or `[`, `{`, `*`, `@`, `%` or a backtick at its start. Put the value in quotes. `--fix` quotes free text. The finding says what each host does with the file, as far as a run has shown. Where every host reads it as meant, the rest of the header is checked too, and the config may lower this error.',
    fix,
  },
  'alias-or-merge-forbidden': {
    level: 'error',
    summary: 'The header has an alias or a merge key',
    message: () => 'This is a YAML alias or merge key, which not every host follows.',
    remedy: 'Write the value out. If it is text, put it in quotes.',
    help: 'With `*name` or `<<`, a value is written in one place and takes effect in another, and not every host follows them. Write the value out. If the star is text, put the value in quotes.',
    fix,
  },
  'unsupported-yaml': {
    level: 'error',
    summary: 'The header has YAML that parsers disagree on',
    message: ({ expected }) => `YAML parsers disagree on how to read this. They agree on ${expected}.`,
    remedy: 'Remove it, or put the value in quotes.',
    help: 'Anchors, tags, directives, document markers, `?` keys, a list or a map as a key (as in `{{ title }}`) and invisible controls are read differently by different parsers. Remove it, or put the value in quotes.',
    fix,
  },
  'duplicate-key': {
    level: 'error',
    summary: 'A key appears twice',
    message: () => 'This key appears twice, and hosts differ in which value they take.',
    remedy: 'Keep one of the two.',
    help: 'One host takes the first value, another the last, and a third drops the whole header. Keep one of the two.',
    fix,
  },
  'root-type': {
    level: 'error',
    summary: 'The header is not a map',
    message: () => 'The header is a list or plain text, so it sets no key.',
    remedy: 'Write "key: value" lines, with a space after each colon.',
    help: 'The header is a list or plain text, so it sets no key. Write `key: value` entries, with a space after each colon.',
    fix,
  },
};
