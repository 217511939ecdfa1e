import { isClosed } from '../core/decoders/profile.js';
import { findMisspelledFields } from '../core/near-miss/misspelled.js';
import type { Rule } from '../hosts/rule.js';

export const misspelledField: Rule = {
  level: 'warning',
  summary: 'A key is a near miss of one that the host reads',
  help: 'The host ignores the key as it is written. That is an error if the key restricts: an agent with `allowed-tools` or `tool` in place of `tools` gets every tool. A near miss differs in case, dashes, underscores or invisible characters, or by one edit if the key is long or carries authority. Use the spelling that the finding names.',
  check: ({ sections, source, role }) =>
    sections.flatMap(({ prefix, node, fields }) =>
      findMisspelledFields(node, fields, isClosed(role.profile))
        // Settings have many keys that we do not know, and some are one edit from one that we do.
        .filter(({ loses }) => loses || source.format === 'frontmatter')
        .map((fault) => ({
          ...fault,
          field: prefix + fault.field,
          ...(source.format === 'json' && { suggestion: undefined }),
        })),
    ),
};
