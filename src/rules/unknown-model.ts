import { respelling } from '../core/near-miss/tool-lists.js';
import { nearestName } from '../core/near-miss/tool-names.js';
import { agentWith } from '../hosts/claude/examples.js';
import { nodeAt, titleOf } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';

export const unknownModel: Rule = {
  level: 'warning',
  summary: 'The host does not know this model',
  help: 'The host passes the name on as it is, and the request fails if no such model exists. Claude Code takes an alias or an ID with "claude" in it, and OpenCode takes `provider/model`. Turn this rule off if a gateway gives your models other names.',
  expected: 'the name of a model',
  when: (reading) => {
    const { model } = reading.values;
    const { models } = reading.role.reader;
    const at = typeof model === 'string' && models?.accepts(model) === false && nodeAt(reading, 'model');
    if (!at) return [];
    const meant = nearestName(model, { names: reading.fields.get('model')?.meaning.suggestions ?? [] });
    return [
      {
        at,
        field: 'model',
        message: `${titleOf(reading)} knows no model by this name, so the request may fail.`,
        remedy: meant ? `Change it to ${meant}.` : models?.hint,
        suggestion: meant ? respelling(at, meant) : undefined,
      },
    ];
  },
  examples: () => ({ bad: agentWith('model: sonet'), good: agentWith('model: sonnet') }),
};
