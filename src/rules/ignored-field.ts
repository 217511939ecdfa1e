import { agentWith } from '../hosts/claude/examples.js';
import type { Rule } from '../hosts/rule.js';
import { foreignRestriction } from './foreign-restrictions.js';

export const ignoredField: Rule = {
  level: 'warning',
  summary: 'The host ignores this key here',
  help: "The key has no effect in this place, or is another host's. That is an error where a restriction is lost and the host has its own way to state it: Copilot CLI ignores `disallowedTools` but honours `tools`, and Codex ignores `disable-model-invocation` but honours `agents/openai.yaml`.",
  expected: 'only keys that the host acts on',
  when: (reading) => reading.source.root.pairs.flatMap((pair) => foreignRestriction(pair, reading) ?? []),
  examples: () => ({ bad: agentWith('readonly: true'), good: agentWith('readonly: true\ntools: Read') }),
};
