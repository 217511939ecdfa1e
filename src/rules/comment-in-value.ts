import { skillWith } from '../hosts/claude/examples.js';
import type { Rule } from '../hosts/rule.js';
import { isCutByComment, keptScalars } from './scalars.js';

export const commentInValue: Rule = {
  level: 'warning',
  summary: 'A comment cuts a value short',
  help: 'YAML drops everything from a space and a `#` on, so the host sees only the start of the value. Put the value in quotes. If it is a comment, put a space after the `#`.',
  expected: 'quotes around a value that holds " #"',
  isHostIndependent: true,
  when: (reading) =>
    keptScalars(reading)
      .filter(({ node }) => node.plain && isCutByComment(reading.text, node.end))
      .map(({ node, field }) => ({
        at: node,
        field,
        message: `"${field}" is cut short, because YAML drops everything from the # on.`,
        remedy: 'Put the value in quotes. If that is a comment, put a space after the #.',
      })),
  examples: () => ({
    bad: skillWith('when_to_use: For issue #12'),
    good: skillWith('when_to_use: "For issue #12"'),
  }),
};
