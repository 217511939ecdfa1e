// How Codex reads its skills, and a plugin's commands.
import { defineProfile } from '../../core/decoders/profile.js';
import { allBut } from '../broken-headers.js';
import * as F from '../fields.js';
import { DROPPED } from '../mistakes.js';
import type { Reader } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION } from '../skills.js';
import { codexSkill } from './profiles.js';
import { isSwitchedOff } from './sidecar.js';

const REPAIRED = ['colon', 'hint', 'symbolFirst', 'spaced'] as const;

export const skill: Reader = {
  profile: codexSkill,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [
    {
      program: 'Codex',
      loads: REPAIRED,
      // It drops a file that repeats one of its own keys, and loads one that repeats any other.
      drops: allBut(...REPAIRED, 'duplicate'),
    },
  ],
  ignores: {
    ...IGNORES_EVERY_RESTRICTION,
    modelInvocation: {
      hint: 'Add agents/openai.yaml to the skill\'s folder, with "allow_implicit_invocation: false" under "policy".',
      isFix: true,
      isApplied: isSwitchedOff,
    },
  },
};

/** Codex turns a plugin's commands into skills, which have no folder for a sidecar. */
export const command: Reader = {
  profile: defineProfile({ name: 'codex-command', fields: { description: F.anyDescription } }),
  ignores: {
    ...IGNORES_EVERY_RESTRICTION,
    modelInvocation: {
      hint: 'Codex imports a plugin\'s commands as skills. To stop that, set "commands": [] in .codex-plugin/plugin.json.',
    },
  },
};
