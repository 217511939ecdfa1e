import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';

export const codexSkill = defineProfile({
  name: 'codex-skill',
  fields: {
    name: D.nullable(F.atMost(64, F.anyName)),
    description: D.required(F.notBlank(F.anyDescription)),
    metadata: F.customData(D.nullable(D.struct({ 'short-description': D.nullable(D.scalarText) }))),
  },
});
