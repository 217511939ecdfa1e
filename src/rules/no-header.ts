import { FILE_START } from '../core/diagnostics/fault.js';
import type { Role } from '../hosts/host.js';
import type { Rule } from './rule.js';

export const noHeader: Rule = {
  code: 'no-header',
  level: 'warning',
  summary: "A skill, or a plugin's agent, has no header",
  help: 'The host loads the file all the same, with no description and no restriction. Add a header. If the file is no definition, move it out of the folder.',
  file: ({ document, role }) => {
    const hint = document.header ? undefined : consequence(role);
    return hint === undefined ? [] : [{ at: FILE_START, expected: 'a header between two --- lines', hint }];
  },
};

function consequence({ kind, plugin, path = '' }: Role): string | undefined {
  if (kind === 'agent' && plugin !== undefined)
    return 'The file is loaded as an agent, and this agent gets every tool.';
  return kind !== 'agent' && /(^|\/)SKILL\.md$/.test(path)
    ? 'The skill has no description by which the model could choose it.'
    : undefined;
}
