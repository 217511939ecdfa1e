// How Claude Code reads the settings of a project, a user or a plugin. Run: 2.1.358.
import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childPath, joinPath, parentPath } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import { restricts } from '../../core/near-miss/misspelled.js';
import * as F from '../fields.js';
import { type Check, nodeAt, type Reader, sourceAt } from '../reader.js';
import { events, GUARD_EVENTS } from './hooks.js';
import { idleHooks } from './idle-hooks.js';
import { misplacedKeys, PROJECT_ONLY } from './misplaced-settings.js';
import { settingsProfile } from './settings-keys.js';
import { absolutePaths, permissionRule } from './tool-rules.js';

const rulesThatAreNoText: Check = ({ sections }) =>
  sections.flatMap(({ prefix, node }) =>
    node.pairs.flatMap(({ key, value }) =>
      (prefix === 'permissions.' && /^(deny|ask)$/.test(key) && value.kind === 'list' ? value.items : [])
        .filter((item) => item.kind !== 'scalar' || typeof item.value !== 'string')
        .map((at) => ({
          code: 'denies-nothing',
          at,
          field: prefix + key,
          message: 'This denies nothing, because a rule must be a string.',
          hint: 'Write it as "Tool" or "Tool(pattern)".',
        })),
    ),
  );

/** It may well be on purpose, so it is only a warning. */
const disabledGuards: Check = (reading) => {
  const { values, source, role } = reading;
  if (values.disableAllHooks !== true) return [];
  const shared = sourceAt(reading, childPath(parentPath(role.path ?? '/'), 'settings.json'), 'json');
  const hasGuards = [source, shared].some((file) => {
    const hooks = file && childOf(file.root, 'hooks');
    return hooks?.kind === 'map' && hooks.pairs.some(({ key }) => GUARD_EVENTS.includes(key));
  });
  if (!hasGuards) return [];
  const message =
    "This switches off the project's guards along with every other hook, so they block nothing.";
  const hint = 'Remove the key, unless that is what you want.';
  return [
    { code: 'broken-hook', at: nodeAt(reading, 'disableAllHooks'), field: 'disableAllHooks', message, hint },
  ];
};

const VOID = 'the whole file is ignored, with every denial and hook in it';

export const settings: Reader = {
  profile: settingsProfile,
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: VOID },
  judgeRule: permissionRule,
  hooks: { events, onMalformed: VOID },
  checks: [idleHooks, absolutePaths, misplacedKeys, rulesThatAreNoText, disabledGuards],
};

export const pluginSettings: Reader = {
  profile: defineProfile({
    name: 'claude-plugin-settings',
    fields: {
      agent: withMeaning(D.string, { refersTo: 'agent' }),
      subagentStatusLine: F.holding('command', D.json),
      $schema: F.descriptive(D.json),
    },
  }),
  format: 'json',
  onRefusal: { code: 'invalid-settings', happens: "the plugin's settings are ignored" },
  ignoredKeys: [
    ...PROJECT_ONLY,
    {
      keys: ['hooks'],
      because: "in a plugin's settings",
      hint: 'Move them to hooks/hooks.json.',
      // Beside that file, these are most likely a copy for users who install by hand.
      losesRestriction: (reading) =>
        restricts({ holds: 'hooks' }, nodeAt(reading, 'hooks') ?? reading.source.root) &&
        !sourceAt(reading, joinPath(parentPath(reading.role.path ?? '/'), 'hooks/hooks.json'), 'json'),
    },
  ],
};
