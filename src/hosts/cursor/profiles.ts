import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';

const { about, descriptive } = F;

export const cursorAgent = defineProfile({
  name: 'cursor-agent',
  fields: {
    name: F.anyName,
    description: about('What it does, and when to use it, on one line.', descriptive(F.anyText)),
    model: withMeaning(D.scalarText, {
      description: 'The model that runs it.',
      holds: 'model',
      suggestions: ['inherit', 'fast'],
    }),
    readonly: about(
      'If true, it cannot write. Nothing may follow the word on its line.',
      F.restrictsWhen(true, D.boolean),
    ),
    is_background: about('If true, it runs in the background.', descriptive(D.boolean)),
    background: about('It means the same as "is_background", and counts before it.', descriptive(D.boolean)),
    'force-default-model': about('If true, it runs on the default model.', descriptive(D.boolean)),
    tools: about(
      'Undocumented: tools, in one string with commas. It is not known to be enforced.',
      withMeaning(D.globList, { authority: { kind: 'allow-list', isUnenforced: true }, tools: {} }),
    ),
  },
});

export const cursorSkill = defineProfile({
  name: 'cursor-skill',
  fields: { name: F.anyName, description: F.description, ...F.invocation(D.boolean) },
});
