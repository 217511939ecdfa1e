import type { Rule } from './rule.js';

export const unknownTool: Rule = {
  code: 'unknown-tool',
  level: 'warning',
  summary: 'The host has no tool of this name',
  help: "The item gives nothing. It may be misspelled, retired, or another host's. Hosts gain tools, so this is only a warning, and the tools of servers are never unknown.",
};
