import type { ToolTable } from '../../core/decoders/meaning.js';
import generated from './generated-tools.json' with { type: 'json' };

export const tools: ToolTable = {
  // `Cd` is no tool of the model's, but a rule can name it to limit the user's /cd command.
  names: [...generated.names, 'Cd'],
  aliases: new Map(Object.entries(generated.aliases)),
  plainSpelling: (rule) =>
    rule
      .replace(/^(Bash|PowerShell)\(\*\)$/, '$1')
      // Before `:*`, another star stands for itself.
      .replace(/^((?:Bash|PowerShell)\([^*]+):\*\)$/, '$1 *)')
      .replace(/^(mcp__(?:(?!__)[^*(])+)__\*$/, '$1'),
  limitable: ['Agent'],
  patternsReach: new Map([['Edit', 'Write']]),
  patternsSpread: ['Read', 'Edit'],
  retired: ['MultiEdit', 'LS', 'BashOutput', 'NotebookRead', 'SlashCommand', 'TaskOutput'],
  serverTool: /^mcp__/,
  wholeServer: /^mcp__(?:(?!__)[\w-])+(?=__.)/,
};

/** Each list takes other wildcards. A lone `*` always counts as taken: where it voids its list, that is a misreading. */
export const TOOLS_IN = {
  agentAllowList: { ...tools, wildcards: /^(mcp__((?!__)[^*?])+__)?\*$/ },
  agentDenyList: { ...tools, wildcards: /^(mcp__(((?!__)[^*?])+__)?)?\*$/ },
  skillGrant: { ...tools, wildcards: /^(\*|mcp__((?!__)[^*?])+__[^?]*)$/ },
  // Any glob works here, if it starts as some tool's name does.
  skillDenyList: { ...tools, wildcards: /^[*A-Zm][^?]*$/ },
} satisfies Record<string, ToolTable>;
