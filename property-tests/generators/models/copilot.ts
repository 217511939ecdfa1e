import fc from 'fast-check';
import { anyOf, arrayOf, structOf } from '../collection-kinds.js';
import { anyJsonMap, asItself, flag, hint, oneOf, typedText, wrongType, wrongValue } from '../kinds.js';
import { globList } from '../list-kinds.js';
import { mapping } from '../values.js';
import type { Model } from './model.js';

const shared = { name: typedText, description: typedText };

const neitherTextNorList = wrongType(fc.constant(null), mapping);
const someTexts = {
  accepted: arrayOf(typedText).accepted.filter(({ node }) => Array.isArray(node) && node.length > 0),
};
const model = anyOf([typedText, someTexts], fc.oneof(neitherTextNorList, wrongValue(fc.constant([]))));

const handoff = structOf({
  label: typedText,
  agent: typedText,
  prompt: typedText,
  model: typedText,
  send: flag,
  showContinueOn: flag,
});

export const COPILOT = {
  'copilot-agent': {
    fields: {
      ...shared,
      'argument-hint': hint,
      tools: globList,
      agents: globList,
      skills: globList,
      model,
      'model-policy': oneOf('preferred', 'required'),
      'reasoning-effort': typedText,
      target: oneOf('vscode', 'github-copilot'),
      'user-invocable': flag,
      'disable-model-invocation': flag,
      infer: flag,
      'strict-tools-list': flag,
      'deferred-tool-loading': flag,
      'include-custom-instructions': flag,
      handoffs: arrayOf(handoff),
      hooks: anyJsonMap,
      github: anyJsonMap,
      metadata: anyJsonMap,
      advancedOptions: anyJsonMap,
      'mcp-servers': { accepted: fc.oneof(anyJsonMap.accepted, asItself(fc.constant(null))) },
    },
  },
  'copilot-prompt': {
    fields: { ...shared, 'argument-hint': hint, agent: typedText, mode: typedText, model, tools: globList },
  },
  'copilot-instructions': {
    fields: {
      ...shared,
      applyTo: anyOf([typedText, arrayOf(typedText)], neitherTextNorList),
      excludeAgent: globList,
    },
  },
} satisfies Record<string, Model>;
