// Settings that Claude Code drops, ignores or does not look for.
import { fieldsOf } from '../../../core/decoders/profile.js';
import type { Fault } from '../../../core/diagnostics/fault.js';
import { childPath, joinPath, parentPath } from '../../../core/file-tree.js';
import { childOf } from '../../../core/header/tree.js';
import { restricts, wouldRestrict } from '../../../core/near-miss/misspelled.js';
import type { Fact, Match } from '../../fact.js';
import { ignoredKeys } from '../../mistakes.js';
import { atValue } from '../../places.js';
import { type Reading, sourceAt } from '../../reader.js';
import { describeRefusal, jsonRemedy, REWRITE_VALUE } from '../../refusals.js';
import { RUN } from '../evidence.js';
import { denying, groupsWith, guard, inProject, isGuarded, pluginWith, SETTINGS } from '../examples.js';
import { GUARD_EVENTS } from '../hooks.js';
import { manifest } from '../manifest.js';
import { pluginSettings, settings, settingsType, VOID } from '../settings.js';
import { misplacedKeys, RESTRICTING_KEYS, unknownRestrictions } from './stray-settings.js';

const isDenial = ({ field = '' }: Fault): boolean => /^permissions\.(deny|ask)$/.test(field);

/** The host skips a malformed marketplace, except for one whose source is of a kind that it does not know. */
const isUnknownSource = ({ code, field = '' }: Fault): boolean =>
  code === 'invalid-value' && /^\w+Marketplaces\.(.*\.)?source\.source$/.test(field);

function ignoredValue(fault: Fault, { source, text }: Reading): Match {
  const { at, field, expected } = fault;
  const match = {
    at,
    field,
    expected,
    message: describeRefusal(fault, source.root),
    remedy: jsonRemedy(fault, text),
  };
  if (!RESTRICTING_KEYS.some((key) => field?.startsWith(key))) return match;
  // In place of some of these the host applies a stricter value.
  return { ...match, effect: 'may-lose-restriction', happens: 'it does not apply as written' };
}

function hasGuards(reading: Reading): boolean {
  const shared = sourceAt(reading, childPath(parentPath(reading.role.path ?? '/'), 'settings.json'), 'json');
  return [reading.source, shared].some((file) => {
    const hooks = file && childOf(file.root, 'hooks');
    return hooks?.kind === 'map' && hooks.pairs.some(({ key }) => GUARD_EVENTS.includes(key));
  });
}

const NO_FETCH = ['WebFetch'];
const besideDenial = (keys: object) => ({ [SETTINGS]: { permissions: { deny: NO_FETCH }, ...keys } });

export const settingsFacts: readonly Fact[] = [
  {
    id: 'settings-are-plain-json',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'Settings with a comment or a trailing comma are ignored as a whole.',
    examples: () => ({
      bad: [
        '// Ours.\n{"permissions": {"deny": ["WebFetch"]}}',
        '{"permissions": {"deny": ["WebFetch"]},}',
      ].map((text) => ({ [SETTINGS]: text })),
      good: { [SETTINGS]: '\uFEFF{"permissions": {"deny": ["WebFetch"]}}\r\n' },
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'wrong-value-voids-settings',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'One wrong value, at any depth, voids the whole settings file, unless its key forgives it.',
    examples: () => ({
      bad: [
        { cleanupPeriodDays: 0 },
        { worktree: { baseRef: 'main' } },
        { autoMode: { allow: 'npm test' } },
        { sandbox: { network: { httpProxyPort: '8080' } } },
      ].map(besideDenial),
      good: besideDenial({
        worktree: { baseRef: 'head' },
        env: { RETRIES: 3 },
        sandbox: { network: { deny: ['a.example'] }, filesystem: { deny: ['~/.ssh'], ask: ['~/notes'] } },
      }),
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'last-duplicate-key-wins',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-restriction',
    message: 'Of a key that stands twice in one object, only the last value applies.',
    examples: () => ({
      bad: { [SETTINGS]: '{"permissions": {"deny": ["WebFetch"]}, "permissions": {"allow": ["Read"]}}' },
      good: { [SETTINGS]: { permissions: { deny: NO_FETCH, allow: ['Read'] } } },
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'wrong-value-is-ignored',
    seen: RUN,
    in: [settings],
    code: 'invalid-settings',
    effect: 'harmless',
    when: (reading) =>
      settingsType
        .ignoredValues(reading.source.root)
        .filter((fault) => !isDenial(fault) && !isUnknownSource(fault))
        .map((fault) => ignoredValue(fault, reading)),
    message: 'Under some keys, a wrong value costs only itself.',
    happens: 'this value is ignored, and the rest of the file applies',
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: { [SETTINGS]: { effortLevel: 'Low' } },
      good: { [SETTINGS]: { effortLevel: 'low' } },
      trial: inProject({ isSent: true }, { sent: '"effort":"low"' }),
    }),
  },
  {
    id: 'unknown-source-voids-settings',
    seen: RUN,
    in: [settings],
    code: 'invalid-settings',
    effect: 'loses-file',
    when: (reading) =>
      settingsType
        .ignoredValues(reading.source.root)
        .filter(isUnknownSource)
        .map((fault) => ignoredValue(fault, reading)),
    message: 'A marketplace whose source is of an unknown kind voids the whole settings file.',
    happens: VOID,
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: besideDenial({ extraKnownMarketplaces: { team: { source: { source: 'local', path: './' } } } }),
      good: besideDenial({
        extraKnownMarketplaces: { team: { source: { source: 'directory', path: './' } } },
      }),
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'rule-is-no-string',
    seen: RUN,
    in: [settings],
    code: 'denies-nothing',
    effect: 'loses-restriction',
    when: ({ source }) =>
      settingsType
        .ignoredValues(source.root)
        .filter(isDenial)
        .map(({ at, field }) => ({ at, field })),
    message: 'This denies nothing, because a rule must be a string.',
    remedy: 'Write it as "Tool" or "Tool(pattern)".',
    examples: () => ({
      bad: { [SETTINGS]: { permissions: { deny: [{ tool: 'WebFetch' }] } } },
      good: denying('WebFetch'),
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'setting-in-wrong-place',
    summary: 'A setting in the wrong place, such as "deny" at the top, is ignored.',
    seen: RUN,
    in: [settings],
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: misplacedKeys,
    message: 'A setting is read only in its own place.',
    remedy: 'Move it there.',
    examples: () => ({
      bad: [
        { deny: NO_FETCH },
        { 'permissions.deny': NO_FETCH },
        { disallowedTools: NO_FETCH },
        { env: { permissions: { deny: NO_FETCH } } },
      ].map((content) => ({ [SETTINGS]: content })),
      good: denying('WebFetch'),
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'unknown-key-restricts-nothing',
    seen: RUN,
    in: [settings],
    code: 'ignored-field',
    effect: 'may-lose-restriction',
    when: unknownRestrictions,
    message: 'A key that it does not know, in "permissions", "sandbox" or "autoMode", restricts nothing.',
    remedy: 'Use one of the keys that belong here, or remove it.',
    examples: () => ({
      bad: { [SETTINGS]: { permissions: { blocked: NO_FETCH } } },
      good: { [SETTINGS]: { permissions: { deny: NO_FETCH, _comment: 'No network.' } } },
      trial: inProject({ webFetch: false }),
    }),
  },
  {
    id: 'disable-all-hooks-stops-guards',
    summary: '"disableAllHooks" also switches off the guards beside it.',
    seen: RUN,
    in: [settings],
    code: 'broken-hook',
    // It may well be on purpose.
    effect: 'may-lose-restriction',
    when: atValue(
      'disableAllHooks',
      (_, reading) => reading.values.disableAllHooks === true && hasGuards(reading),
    ),
    message: "This switches off the project's guards along with every other hook, so they block nothing.",
    remedy: 'Remove the key, unless that is what you want.',
    examples: () => ({
      bad: { ...guard(), '.claude/settings.local.json': { disableAllHooks: true } },
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'plugin-cannot-restrict',
    seen: RUN,
    in: [manifest, pluginSettings],
    ...ignoredKeys(['permissions', 'sandbox'], 'in a plugin', (_, value) => {
      const fields = fieldsOf(settingsType.profile);
      const isLost = ['permissions', 'sandbox'].some((key) => {
        const field = fields.get(key);
        return field && wouldRestrict(field, value);
      });
      return isLost ? { effect: 'loses-restriction' } : true;
    }),
    remedy: 'Block the calls with a PreToolUse hook, or ask users to add this to their own settings.',
    examples: () => ({
      bad: [
        pluginWith({ 'settings.json': { permissions: { deny: NO_FETCH } } }),
        pluginWith({ '.claude-plugin/plugin.json': { name: 'kit', permissions: { deny: NO_FETCH } } }),
      ],
      good: { ...pluginWith({}), ...denying('WebFetch') },
      trial: inProject({ webFetch: false }, { plugin: 'kit' }),
    }),
  },
  {
    id: 'plugin-settings-take-no-hooks',
    seen: RUN,
    in: [pluginSettings],
    ...ignoredKeys(['hooks'], "in a plugin's settings", (reading, value) => {
      // Beside that file, these are most likely a copy for users who install by hand.
      const own = sourceAt(
        reading,
        joinPath(parentPath(reading.role.path ?? '/'), 'hooks/hooks.json'),
        'json',
      );
      return !own && restricts({ holds: 'hooks' }, value) ? { effect: 'loses-restriction' } : true;
    }),
    remedy: 'Move them to hooks/hooks.json.',
    examples: () => ({
      bad: pluginWith({ 'settings.json': { hooks: { PreToolUse: groupsWith() } } }),
      good: pluginWith({ 'hooks/hooks.json': { hooks: { PreToolUse: groupsWith() } } }),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
];
