import type { Rule } from '../hosts/rule.js';
import { keptScalars } from './scalars.js';

export const lossyNumber: Rule = {
  level: 'warning',
  summary: 'A number does not read back as it is typed',
  help: 'YAML reads `3.20` as 3.2 and `010` as 10, and that is what the host gets. Put a version or an ID in quotes, and write a count plainly.',
  expected: 'a number that reads back as it is typed',
  isHostIndependent: true,
  check: (reading) =>
    keptScalars(reading)
      .filter(
        ({ node, value }) =>
          typeof value === 'number' && typeof node.value === 'number' && String(node.value) !== node.text,
      )
      .map(({ node, field }) => ({
        at: node,
        field,
        message: `A number in "${field}" changes when it is read, as 3.20 becomes 3.2 and 010 becomes 10.`,
        hint: 'Put a version or an ID in quotes, and write a count plainly.',
      })),
};
