import type { Pair } from '../core/header/tree.js';
import { restricts } from '../core/near-miss/misspelled.js';
import { agentWith } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import type { Reading } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';
import { canUse, foreignRestriction, WRITING } from './foreign-restrictions.js';

export const ignoredField: Rule = {
  level: 'warning',
  summary: 'The host ignores this key here',
  help: "The key has no effect in this place, or is another host's. That is an error where a restriction is lost and the host has its own way to state it: Copilot CLI ignores `disallowedTools` but honours `tools`, and Codex ignores `disable-model-invocation` but honours `agents/openai.yaml`.",
  expected: 'only keys that the host acts on',
  when: (reading) =>
    reading.source.root.pairs.flatMap(
      (pair) => outOfPlace(pair, reading) ?? foreignRestriction(pair, reading) ?? [],
    ),
  examples: () => ({ bad: agentWith('readonly: true'), good: agentWith('readonly: true\ntools: Read') }),
};

/** A key that the host knows, but not here. */
function outOfPlace({ key, keyAt: at, value }: Pair, reading: Reading): Match | undefined {
  const row = reading.role.reader.ignoredKeys?.find(
    ({ keys, when }) => keys.includes(key) && (when?.(reading) ?? true),
  );
  if (!row || reading.failedKeys.includes(key)) return undefined;
  const meaning = reading.fields.get(key)?.meaning;
  const isLost =
    row.losesRestriction?.(reading) ??
    (meaning !== undefined &&
      restricts(meaning, value) &&
      (meaning.holds !== 'mode' || canUse(WRITING, reading).length > 0));
  return {
    at,
    field: meaning && key,
    message: `"${key}" is ignored ${row.because}.`,
    remedy: row.hint,
    effect: isLost ? 'loses-restriction' : undefined,
  };
}
