import type { Rule } from './rule.js';
import { isCutByComment, keptScalars } from './scalars.js';

export const commentInValue: Rule = {
  code: 'comment-in-value',
  level: 'warning',
  summary: 'A comment cuts a value short',
  help: 'YAML drops everything from a blank and a `#` on, so the host sees only the start of the value. Put the value in quotes. If it is a comment, put a space after the `#`.',
  file: (analysis) =>
    keptScalars(analysis)
      .filter(({ node }) => node.plain && isCutByComment(analysis.document.text, node.end))
      .map(({ node, field }) => ({
        at: node,
        field,
        expected: 'quotes around a value that holds " #"',
        hint: 'YAML drops everything from the # on. If that is a comment, put a space after the #.',
      })),
};
