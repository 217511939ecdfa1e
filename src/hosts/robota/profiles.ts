import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { asSpecified, defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { MODEL_EFFORT_VALUES } from './effort.js';

const { about, text } = F;

/** The names of Robota's tools are not known, so the table is empty. */

export const skill = asSpecified(
  defineProfile({
    name: 'skill',
    fields: {
      name: F.name,
      description: F.description,
      license: F.license,
      'argument-hint': F.argumentHint,
      metadata: F.customData(D.scalars),
      'allowed-tools': withMeaning(F.grant(D.stringList, {}), {
        description: 'Tools that it may use without asking. A fork gets no others.',
        authority: { kind: 'grant', barsOthersWhen: { key: 'context', is: 'fork' } },
      }),
      'disable-model-invocation': about('If true, the model cannot invoke it.', F.disablesModel(D.boolean)),
      'user-invocable': about('If false, the user cannot invoke it.', F.enablesUser(D.boolean)),
      invocable: about('If false, it cannot be invoked.', F.restrictsWhen(false, D.boolean)),
      context: about('With "fork", it runs in a subagent.', F.hasAuthority(D.literal('fork'))),
      model: about('The model that runs a fork.', F.holding('model', text)),
      effort: about('How hard the model thinks.', F.holding('model', D.literal(...MODEL_EFFORT_VALUES))),
      agent: F.forkAgent,
      loop: about('Text for the host to interpret.', text),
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
  }),
);

export const bundleSkill = asSpecified(
  defineProfile({
    name: 'bundle-skill',
    extends: skill,
    fields: { tags: about('Words by which to find it.', F.descriptive(D.stringList)) },
  }),
);

export const agent = asSpecified(
  defineProfile({
    name: 'agent',
    fields: {
      name: F.name,
      description: F.description,
      tools: about(
        'The only tools that it gets. Without the list, it gets every tool.',
        F.allowList(D.stringList, {}),
      ),
      disallowedTools: about('Tools that it does not get.', F.denyList(D.denyList, {})),
      maxTurns: F.turnLimit,
      model: about('The model that runs it.', F.holding('model', text)),
      signal: about('Text for the host to interpret.', text),
    },
  }),
);
