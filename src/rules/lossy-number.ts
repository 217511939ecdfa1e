import type { Rule } from './rule.js';
import { keptScalars } from './scalars.js';

export const lossyNumber: Rule = {
  code: 'lossy-number',
  level: 'warning',
  summary: 'A number does not read back as it is typed',
  help: 'YAML reads `3.20` as 3.2 and `010` as 10, and that is what the host gets. Put a version or an ID in quotes, and write a count plainly.',
  file: (analysis) =>
    keptScalars(analysis)
      .filter(
        ({ node, value }) =>
          typeof value === 'number' && typeof node.value === 'number' && String(node.value) !== node.text,
      )
      .map(({ node, field }) => ({
        at: node,
        field,
        expected: 'a number that reads back as it is typed',
        hint: 'YAML reads 3.20 as 3.2, and 010 as 10. Put a version or an ID in quotes; write a count plainly.',
      })),
};
