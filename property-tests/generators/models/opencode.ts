import fc from 'fast-check';
import { anyOf, recordOf } from '../collection-kinds.js';
import {
  anyJsonMap,
  anyText,
  count,
  flag,
  narrowed,
  number,
  oneOf,
  wrongType,
  wrongValue,
} from '../kinds.js';
import { finiteNumber, list } from '../values.js';
import type { Model } from './model.js';

const shared = { name: anyText, description: anyText, model: anyText, variant: anyText };

const action = oneOf('allow', 'ask', 'deny');
const noAction = fc.oneof(
  wrongType(fc.constant(null), fc.boolean(), finiteNumber, list),
  wrongValue(fc.constantFrom('Deny', 'never', '')),
);
const byPattern = anyOf([action, recordOf(action)], noAction);

export const OPENCODE = {
  'opencode-agent': {
    fields: {
      ...shared,
      prompt: anyText,
      mode: oneOf('subagent', 'primary', 'all'),
      temperature: number,
      top_p: number,
      steps: count,
      maxSteps: count,
      disable: flag,
      hidden: flag,
      color: narrowed(
        fc.constantFrom('#FF00aa', 'primary', 'info'),
        fc.constantFrom('red', '#f0a', 'Primary'),
      ),
      options: anyJsonMap,
      tools: recordOf(flag),
      permission: anyOf([action, recordOf(byPattern)], noAction),
    },
  },
  'opencode-command': { fields: { ...shared, agent: anyText, subtask: flag, template: anyText } },
} satisfies Record<string, Model>;
