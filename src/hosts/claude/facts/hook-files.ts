// Hooks that Claude Code does not find, or drops for their shape.
import type { Node, Pair } from '../../../core/header/tree.js';
import { childOf } from '../../../core/header/tree.js';
import { nearestName } from '../../../core/near-miss/tool-names.js';
import type { Fact, Match } from '../../fact.js';
import {
  costOfMalformed,
  guardIn,
  HOOK_WITHOUT_EVENT,
  isEmpty,
  MALFORMED_HOOK,
  MISSPELLED_EVENT,
  UNKNOWN_EVENT,
} from '../../hooks/events.js';
import { fieldOf, takesListOfHooks } from '../../hooks/read.js';
import { BYTE_ORDER_MARK, NO_HOOKS } from '../../mistakes.js';
import type { Reading } from '../../reader.js';
import { RUN } from '../evidence.js';
import { groupsWith, guard, hooksAt, isGuarded, pluginWith, SETTINGS } from '../examples.js';
import { events, GUARD_EVENTS, runsHooks } from '../hooks.js';
import { hooksFile } from '../hooks-file.js';

/** The keys under these are names that the user chooses, so one that looks like an event means nothing. */
const FREE_KEYS = ['env', 'mcpServers', 'enabledPlugins', 'pluginConfigs'];

const LOST_ALONE: Match = { effect: 'loses-restriction', happens: 'such a hook never runs' };

/** What it costs, if this top-level entry holds hooks that are not in a map under `hooks`. */
function costOfStray({ key, value }: Pair, reading: Reading): Match | undefined {
  const { source, role } = reading;
  const isEvent = events.all.includes(key) && source.format !== 'frontmatter';
  // In a hooks.json, even an empty list of hooks is refused.
  if (isEmpty(value) && !(role.kind === 'hooks' && key === 'hooks' && value.kind === 'list'))
    return undefined;
  // A guard's event at the top of a header, or a misspelled one at the top of JSON, costs only its own hooks.
  if (!isEvent && value.kind === 'list' && nearestName(key, { names: GUARD_EVENTS })) return LOST_ALONE;
  if (source.format === 'frontmatter') return undefined;

  const wholeFile = costOfMalformed(reading, 'PreToolUse');
  if (key === 'hooks') {
    const field = fieldOf(reading);
    if (
      value.kind === 'list' &&
      (role.kind === 'hooks' || value.items.some((item) => isGroup(item, reading)))
    )
      return { field, ...wholeFile };
    // A manifest may name a file here, and its profile refuses any other value.
    return takesListOfHooks(reading) || value.kind === 'map' ? undefined : { field, ...LOST_ALONE };
  }
  // All that a hooks.json holds is lost this way, so there it is an error even without a guard.
  if (isEvent)
    return role.kind === 'hooks' && !GUARD_EVENTS.includes(key) ? LOST_ALONE : costOfMalformed(reading, key);

  const isFree = FREE_KEYS.includes(key);
  const inner = isFree ? childOf(value, 'hooks') : value;
  if (role.kind !== 'settings' || !inner || !guardIn(inner, GUARD_EVENTS)) return undefined;
  return isFree ? LOST_ALONE : wholeFile;
}

function isGroup(item: Node, reading: Reading): boolean {
  return item.kind === 'map' && (!takesListOfHooks(reading) || childOf(item, 'hooks')?.kind === 'list');
}

export const hookFileFacts: readonly Fact[] = [
  {
    id: 'hooks-stand-under-hooks',
    seen: RUN,
    in: runsHooks,
    code: 'invalid-hook',
    effect: 'loses-file',
    when: (reading) =>
      reading.source.root.pairs.flatMap((pair) => {
        const cost = costOfStray(pair, reading);
        return cost ? { at: pair.keyAt, ...cost } : [];
      }),
    message: 'Claude Code finds hooks only in a map of events under "hooks", and these are not in one.',
    remedy: `Write "hooks": { "EVENT": ${events.sample} }, at the top level.`,
    examples: () => ({
      bad: [
        { PreToolUse: groupsWith() },
        { preToolUse: groupsWith() },
        { hooks: groupsWith() },
        { env: { hooks: { PreToolUse: groupsWith() } } },
        { hook: { PreToolUse: groupsWith() } },
      ].map((content) => ({ [SETTINGS]: content })),
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'hook-without-event',
    seen: RUN,
    in: runsHooks,
    ...HOOK_WITHOUT_EVENT,
    examples: () => ({
      bad: { [SETTINGS]: { hooks: { hooks: { PreToolUse: groupsWith() } } } },
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'malformed-hook',
    seen: RUN,
    in: runsHooks,
    ...MALFORMED_HOOK,
    examples: () => ({
      bad: [{ timeout: '5' }, { timeout: 0 }, { type: 'shell' }].map((handler) => guard(handler)),
      good: guard({ timeout: 2.5 }),
      trial: isGuarded(),
    }),
  },
  {
    id: 'misspelled-event',
    seen: RUN,
    in: runsHooks,
    ...MISSPELLED_EVENT,
    examples: () => ({
      bad: [hooksAt('preToolUse'), hooksAt('PreToolsUse')],
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'unknown-event',
    seen: RUN,
    in: runsHooks,
    ...UNKNOWN_EVENT,
    examples: () => ({
      bad: [hooksAt('BeforeTool'), hooksAt('OnCommand')],
      good: guard(),
      trial: isGuarded(),
    }),
  },
  {
    id: 'byte-order-mark-voids-hooks-file',
    seen: RUN,
    in: [hooksFile],
    ...BYTE_ORDER_MARK,
    happens: NO_HOOKS,
    examples: () => ({
      bad: pluginWith({ 'hooks/hooks.json': `\uFEFF${JSON.stringify(guard()[SETTINGS])}` }),
      good: pluginWith({ 'hooks/hooks.json': { hooks: { PreToolUse: groupsWith() } } }),
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
  {
    id: 'hooks-file-in-wrong-place',
    seen: RUN,
    code: 'not-loaded',
    effect: 'may-lose-file',
    message: "A hooks.json is read only in a plugin's folder hooks.",
    examples: () => ({
      bad: ['.claude/hooks.json', '.claude/hooks/hooks.json'].map((path) => ({
        [path]: { hooks: { PreToolUse: groupsWith() } },
      })),
      good: guard(),
      trial: isGuarded(),
    }),
  },
];
