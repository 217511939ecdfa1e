import type { Item, ToolList } from '../core/near-miss/tool-lists.js';
import { isIdleWildcard, startsLikeTool } from '../core/near-miss/tool-names.js';
import { skillWith } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import { atToolRule } from '../hosts/places.js';
import type { Rule } from '../hosts/rule.js';

export const ineffectiveRule: Rule = {
  level: 'warning',
  summary: "A tool rule, or a hook's matcher or condition, does not do what it says",
  help: 'The host accepts the rule, but never matches it, takes it for the whole tool, or lets a later rule undo it. That is an error where a restriction is lost, as with `tools: Bash(git log *)`, which gives an agent all of Bash. The finding says how to write it.',
  expected: 'a rule that does what it says',
  when: atToolRule(inAnyHost),
  examples: () => ({
    bad: skillWith('allowed-tools: Bash (git *)'),
    good: skillWith('allowed-tools: Bash(git *)'),
  }),
};

function inAnyHost({ text, tool }: Item, { tools, denies }: ToolList): Match | undefined {
  if (text.startsWith('(')) {
    return {
      expected: 'a pattern directly after the name of its tool',
      message: `The space before this pattern makes it an item of its own, so the whole tool before it is ${denies ? 'denied' : 'granted'}.`,
      remedy: 'Remove the space before the parenthesis.',
      effect: denies ? undefined : 'loses-restriction',
    };
  }
  // In a list of denials, this is `denies-nothing`.
  if (denies || !isIdleWildcard(tool, tools) || !startsLikeTool(tool, tools)) return undefined;
  return {
    expected: 'a name without this wildcard',
    message: 'This grants nothing, because the host does not expand this wildcard here.',
    remedy: 'Name each tool or server.',
  };
}
