// How Copilot reads its files of hooks and of servers, and Claude Code's settings.

import type { Capability } from '../../authority/capability.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { joinPath, parentPath } from '../../core/file-tree.js';
import { claudeSettingsWith } from '../claude/as-guest.js';
import * as F from '../fields.js';
import { NO_HOOKS } from '../mistakes.js';
import type { Reader, Reading } from '../reader.js';
import { serversFile } from '../servers.js';
import { unreadReader } from '../unread.js';
import { events } from './hooks.js';

const hookFields = { hooks: F.holding('hooks', F.jsonMap), disableAllHooks: D.boolean };

/** A file in `.github/hooks`. One that has no `hooks` may be data for a hook's script, so nothing is required of it. */
export const hooksFile: Reader = {
  profile: defineProfile({
    name: 'copilot-hooks',
    fields: {
      ...hookFields,
      version: F.descriptive(D.json),
      description: F.descriptive(D.json),
      $schema: F.descriptive(D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-hook', happens: NO_HOOKS },
  hooks: { events },
};

/** In a plugin and in settings, one malformed hook costs all the others. */
const strict = { events, onMalformed: NO_HOOKS };

export const pluginHooks: Reader = { ...hooksFile, hooks: strict };

export const misplacedHooks = unreadReader('may be meant to run hooks');

const settingsFields = { ...hookFields, enabledPlugins: F.jsonMap, extraKnownMarketplaces: D.json };

const inSettings = {
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: 'the whole file is ignored, with every hook in it' },
  hooks: strict,
} as const;

/** `.github/copilot/settings.json`. */
export const settings: Reader = {
  ...inSettings,
  profile: defineProfile({
    name: 'copilot-settings',
    fields: { ...settingsFields, model: F.holding('model', D.json), $schema: F.descriptive(D.json) },
  }),
};

export const claudeSettings: Reader = {
  ...claudeSettingsWith('claude-settings-in-copilot', settingsFields),
  ...inSettings,
};

const anyServers = serversFile({ name: 'copilot-servers', key: 'mcpServers', mayBeBare: true });

export const servers = {
  ...anyServers,
  onRefusal: { code: 'invalid-settings', happens: 'none of these servers starts' },
  capabilities: (reading: Reading) => [
    ...(anyServers.capabilities?.(reading) ?? []),
    ...hiddenServers(reading),
  ],
} as const;

/** While a project has a `.mcp.json`, Copilot CLI leaves `.github/mcp.json` unread, so removing it starts those servers. */
function hiddenServers({ tree, role: { path = '' } }: Reading): Capability[] {
  const name = 'takes the place of .github/mcp.json';
  const hides =
    path.endsWith('/.mcp.json') &&
    tree?.resolve(joinPath(parentPath(path), '.github/mcp.json')).kind === 'file';
  return hides ? [{ kind: 'setting', id: name, name, value: true }] : [];
}

export const editorServers: Reader = {
  ...serversFile({ name: 'vscode-servers', key: 'servers' }),
  format: 'jsonc',
};

/** Unlike a project's file, the user's may have comments. */
export const userServers: Reader = { ...servers, format: 'jsonc' };

export const languageServers = serversFile({ name: 'copilot-language-servers', key: 'lspServers' });
