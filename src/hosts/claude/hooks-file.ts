// A plugin's `hooks/hooks.json`.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { FILE_START } from '../../core/diagnostics/fault.js';
import * as F from '../fields.js';
import type { Check, Reader } from '../reader.js';
import { NOTHING_LOADS } from './components.js';
import { events } from './hooks.js';
import { idleHooks } from './idle-hooks.js';

const NO_HOOKS = "none of this file's hooks runs";

/** Claude Code takes one in settings and in a manifest, but not here. */
const byteOrderMark: Check = ({ text }) =>
  text.startsWith('\uFEFF')
    ? [
        {
          code: 'host-misreads',
          at: FILE_START,
          expected: 'no byte order mark',
          message: 'This file starts with a byte order mark.',
          hint: 'Save it as UTF-8 without a BOM.',
          outcomes: [{ host: 'Claude Code', happens: NO_HOOKS }],
          loses: 'file',
        },
      ]
    : [];

export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'claude-hooks',
    fields: {
      $schema: F.descriptive(D.json),
      version: F.descriptive(D.json),
      description: F.descriptive(D.string),
      hooks: F.holding('hooks', D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: NO_HOOKS },
  hooks: { events, onMalformed: NOTHING_LOADS },
  checks: [idleHooks, byteOrderMark],
};
