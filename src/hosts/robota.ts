import * as D from '../decoders/index.js';
import { defineProfile } from '../decoders/profile.js';
import { MODEL_EFFORT_VALUES } from './effort.js';
import {
  argumentHint,
  descriptive,
  name,
  prose,
  restrictsWhen,
  text,
  toolAllowList,
  toolDenyList,
  toolGrant,
  turnLimit,
} from './fields.js';

export const skill = defineProfile({
  name: 'skill',
  fields: {
    name,
    description: prose,
    license: prose,
    'argument-hint': argumentHint,
    metadata: descriptive(D.scalars),
    'allowed-tools': toolGrant,
    'disable-model-invocation': restrictsWhen(true, D.boolean),
    'user-invocable': restrictsWhen(false, D.boolean),
    invocable: restrictsWhen(false, D.boolean),
    context: D.literal('fork'),
    model: text,
    effort: D.literal(...MODEL_EFFORT_VALUES),
    agent: text,
    loop: text,
  },
  rules: [
    {
      field: 'model',
      reads: ['context'],
      holds: ({ model, context }) => model === undefined || context === 'fork',
      expected: '"context: fork" beside a model',
      hint: 'Only a forked skill can choose its model. Add "context: fork", or remove "model".',
    },
  ],
});

export const bundleSkill = defineProfile({
  name: 'bundle-skill',
  extends: skill,
  fields: { tags: descriptive(D.stringList) },
});

export const agent = defineProfile({
  name: 'agent',
  fields: {
    name,
    description: prose,
    tools: toolAllowList,
    disallowedTools: toolDenyList,
    maxTurns: turnLimit,
    model: text,
    signal: text,
  },
});
