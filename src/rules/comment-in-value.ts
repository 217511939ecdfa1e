import type { Rule } from '../hosts/rule.js';
import { isCutByComment, keptScalars } from './scalars.js';

export const commentInValue: Rule = {
  level: 'warning',
  summary: 'A comment cuts a value short',
  help: 'YAML drops everything from a space and a `#` on, so the host sees only the start of the value. Put the value in quotes. If it is a comment, put a space after the `#`.',
  expected: 'quotes around a value that holds " #"',
  isHostIndependent: true,
  check: (reading) =>
    keptScalars(reading)
      .filter(({ node }) => node.plain && isCutByComment(reading.text, node.end))
      .map(({ node, field }) => ({
        at: node,
        field,
        message: `"${field}" is cut short, because YAML drops everything from the # on.`,
        hint: 'Put the value in quotes. If that is a comment, put a space after the #.',
      })),
};
