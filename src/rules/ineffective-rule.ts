import { type Item, judgeItems, type Objection, type ToolList } from '../core/near-miss/tool-lists.js';
import { isIdleWildcard, startsLikeTool } from '../core/near-miss/tool-names.js';
import type { Rule } from './rule.js';

export const ineffectiveRule: Rule = {
  code: 'ineffective-rule',
  level: 'warning',
  summary: 'A tool rule does not do what it says',
  help: 'The host accepts the rule, but never consults it, never matches it, or takes it for the whole tool. The message says which.',
  file: (analysis) => judgeItems(analysis, ineffective),
};

function ineffective({ text, tool }: Item, { tools, denies }: ToolList): Objection | undefined {
  if (text.startsWith('(')) {
    return {
      expected: 'a pattern directly after the name of its tool',
      hint: `Set apart, it limits nothing, so the whole of the tool before it is ${denies ? 'denied' : 'given'}.`,
    };
  }
  // In a deny-list this loses a restriction, which is `denies-nothing`.
  if (denies || !isIdleWildcard(tool, tools) || !startsLikeTool(tool, tools)) return undefined;
  return {
    expected: 'a name without this wildcard',
    hint: 'In this list the host does not expand it, so the item gives nothing. Name each tool or server.',
  };
}
