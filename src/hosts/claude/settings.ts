// How Claude Code reads the settings of a project, a user or a plugin.
import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import { nodeAt, type Reader } from '../reader.js';
import { events } from './hooks.js';
import { SETTINGS_MEANINGS } from './settings-meanings.js';
import { programsOfSources } from './sources.js';
import { table } from './table.js';

export const settingsType = fromTable({
  name: 'claude-settings',
  table,
  type: 'settings',
  meanings: SETTINGS_MEANINGS,
});

export const VOID = 'the whole file is ignored, with every denial and hook in it';

export const settings: Reader = {
  profile: settingsType.profile,
  format: 'json',
  capabilities: (reading) =>
    ['extraKnownMarketplaces', 'additionalMarketplaces'].flatMap((key) =>
      programsOfSources(nodeAt(reading, key), key),
    ),
  onRefusal: { code: 'invalid-settings', happens: VOID },
  hooks: { events, onMalformed: VOID },
};

export const pluginSettings: Reader = {
  profile: defineProfile({
    name: 'claude-plugin-settings',
    fields: {
      agent: withMeaning(D.string, { refersTo: 'agent' }),
      subagentStatusLine: withMeaning(D.json, { holds: 'command', isDisplayOnly: true }),
      $schema: F.descriptive(D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: "the plugin's settings are ignored" },
};
