import { findMalformedDelimiter } from '../core/near-miss/delimiter.js';
import { fixOpener } from './fixes/delimiters.js';
import type { Rule } from './rule.js';

export const malformedDelimiter: Rule = {
  code: 'malformed-delimiter',
  level: 'error',
  summary: 'A header was meant, but its delimiters are wrong',
  help: 'A host finds the header only between two lines of exactly three dashes at the very top, and reads no second one. As it stands, it takes these keys for prose and applies none of them. The hint says what is wrong. `--fix` removes blank lines above the opener and blanks after it.',
  supersedes: ['missing-field', 'no-header'],
  file: ({ document, fields }) => findMalformedDelimiter(document, fields),
  fix: fixOpener,
};
