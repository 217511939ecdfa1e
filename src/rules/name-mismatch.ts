import { definition } from '../hosts/claude/examples.js';
import { nodeAt } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';

export const nameMismatch: Rule = {
  level: 'error',
  summary: "A skill's name differs from its folder's",
  help: 'The format requires the two to be the same, and a strict reader refuses the skill. Rename the folder, or change the name.',
  expected: "the name of the file's folder",
  when: (reading) => {
    const { fields, values, role } = reading;
    const folder = fields.get('name')?.meaning.namesDirectory && role.path?.split('/').at(-2);
    if (
      !folder ||
      typeof values.name !== 'string' ||
      values.name.normalize('NFKC') === folder.normalize('NFKC')
    )
      return [];
    const message =
      "The skill's name differs from its folder's, so a strict reader of Agent Skills refuses it.";
    return [
      {
        at: nodeAt(reading, 'name'),
        field: 'name',
        message,
        remedy: 'Rename the folder, or change the name.',
      },
    ];
  },
  examples: () => ({
    bad: { 'a/SKILL.md': definition('name: b\ndescription: c') },
    good: { 'a/SKILL.md': definition('name: a\ndescription: c') },
    preset: 'agentskills',
  }),
};
