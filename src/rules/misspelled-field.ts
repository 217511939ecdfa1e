import { isClosed } from '../core/decoders/profile.js';
import { findMisspelledFields } from '../core/near-miss/misspelled.js';
import { agentWith } from '../hosts/claude/examples.js';
import { matchOf } from '../hosts/places.js';
import type { Rule } from '../hosts/rule.js';

export const misspelledField: Rule = {
  level: 'warning',
  summary: 'A key is a near miss of one that the host reads',
  help: 'The host ignores the key as it is written. That is an error if the key restricts: an agent with `allowed-tools` or `tool` in place of `tools` gets every tool. A near miss differs in case, width, blanks, dashes, underscores or invisible characters, or by one edit if the key has 8 characters or more or carries authority. Use the spelling that the finding names.',
  when: ({ sections, source, role }) =>
    sections.flatMap(({ prefix, node, fields }) =>
      findMisspelledFields(node, fields, isClosed(role.profile))
        // Settings have many keys that we do not know, and some of those are one edit from a known one.
        .filter(({ loses }) => loses || source.format === 'frontmatter')
        .map((fault) => ({
          ...matchOf(fault),
          field: prefix + fault.field,
          // Its author may have meant a limit, and following the bare hint would skip prompts instead.
          ...(fields.get(fault.field ?? '')?.meaning.authority?.kind === 'grant' && {
            remedy: `If these tools should run without a prompt, use the key "${fault.field}". That key does not restrict the other tools.`,
          }),
          // The reader knows whose folder the file is in, but not which other host objects.
          ...(role.host &&
            role.standing !== 'owner' && {
              happens: 'it has no effect',
            }),
          ...(source.format !== 'frontmatter' && { suggestion: undefined }),
        })),
    ),
  examples: () => ({ bad: agentWith('tool: Read'), good: agentWith('tools: Read') }),
};
