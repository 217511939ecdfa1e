import { skillWith } from '../hosts/claude/examples.js';
import type { Rule } from '../hosts/rule.js';
import { keptScalars } from './scalars.js';

export const lossyNumber: Rule = {
  level: 'warning',
  summary: 'A number does not read back as it is typed',
  help: 'YAML reads `3.20` as 3.2 and `010` as 10, and that is what the host gets. Put a version or an ID in quotes, and write a count plainly.',
  expected: 'a number that reads back as it is typed',
  isHostIndependent: true,
  when: (reading) =>
    keptScalars(reading)
      .filter(({ node, value, field }) => {
        if (typeof value !== 'number' || typeof node.value !== 'number' || String(node.value) === node.text)
          return false;
        // Under a key that takes only a number, such as a temperature, trailing zeros change nothing.
        return (
          reading.fields.get(field)?.shape.kind !== 'number' ||
          !/^-?(0|[1-9]\d{0,9})?\.\d{1,5}$/.test(node.text)
        );
      })
      .map(({ node, field }) => ({
        at: node,
        field,
        message: `A number in "${field}" changes when it is read, as 3.20 becomes 3.2 and 010 becomes 10.`,
        remedy: 'Put a version or an ID in quotes, and write a count plainly.',
      })),
  examples: () => ({
    bad: ['3.20', '010', '1e3', '12345678901234567890'].map((text) =>
      skillWith(`metadata:\n  version: ${text}`),
    ),
    good: skillWith('metadata:\n  version: "3.20"'),
  }),
};
