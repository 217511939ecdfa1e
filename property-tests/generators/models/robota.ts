import { count, flag, hint, nonEmptyText, oneOf, scalars } from '../kinds.js';
import { denyList, stringList } from '../list-kinds.js';
import type { Model } from './model.js';

const skillFields = {
  name: nonEmptyText,
  description: nonEmptyText,
  model: nonEmptyText,
  agent: nonEmptyText,
  loop: nonEmptyText,
  license: nonEmptyText,
  'disable-model-invocation': flag,
  'user-invocable': flag,
  invocable: flag,
  'allowed-tools': stringList,
  'argument-hint': hint,
  metadata: scalars,
  context: oneOf('fork'),
  effort: oneOf('none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'),
};

const agentFields = {
  name: nonEmptyText,
  description: nonEmptyText,
  model: nonEmptyText,
  signal: nonEmptyText,
  tools: stringList,
  disallowedTools: denyList,
  maxTurns: count,
};

export const ROBOTA = {
  agent: { profile: 'agent', fields: agentFields },
  skill: { profile: 'skill', fields: skillFields, modelNeedsFork: true },
  'bundle-skill': {
    profile: 'bundle-skill',
    fields: { ...skillFields, tags: stringList },
    modelNeedsFork: true,
  },
} satisfies Record<string, Model>;
