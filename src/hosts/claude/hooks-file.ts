// A plugin's `hooks/hooks.json`.

import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { NO_HOOKS } from '../mistakes.js';
import type { Reader } from '../reader.js';
import { events } from './hooks.js';

export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'claude-hooks',
    fields: {
      $schema: F.descriptive(D.json),
      version: F.descriptive(D.json),
      description: F.descriptive(D.string),
      hooks: F.holding('hooks', D.json),
      // A module runs inside the host, and can start programs.
      modules: F.holding('command', D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: NO_HOOKS },
  hooks: { events, onMalformed: 'nothing of the plugin loads' },
};
