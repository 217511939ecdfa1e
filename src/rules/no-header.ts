import { FILE_START } from '../core/diagnostics/fault.js';
import { SKILL, skillWith } from '../hosts/claude/examples.js';
import type { Role } from '../hosts/host.js';
import type { Rule } from '../hosts/rule.js';

export const noHeader: Rule = {
  level: 'warning',
  summary: "A skill, or a plugin's agent, has no header",
  help: 'The host loads the file all the same, with no description and no restriction. Add a header. If the file is no definition, move it out of the folder.',
  expected: 'a header between two --- lines',
  when: ({ source, role }) => {
    const words = source.header || source.format !== 'frontmatter' ? undefined : consequence(role);
    return words ? [{ at: FILE_START, ...words }] : [];
  },
  examples: () => ({ bad: { [SKILL]: 'Do the work.\n' }, good: skillWith('') }),
};

function consequence({ kind, home, path = '' }: Role): { message: string; remedy: string } | undefined {
  if (kind === 'agent' && home?.plugin !== undefined) {
    const message = 'This file has no header, and is loaded as an agent with every tool.';
    return { message, remedy: 'Add a header, or move the file out of the folder of agents.' };
  }
  if (kind === 'agent' || !/(^|\/)SKILL\.md$/.test(path)) return undefined;
  return {
    message: 'This skill has no header, so the model has no description to choose it by.',
    remedy: 'Add a header with a name and a description.',
  };
}
