// Hooks that Claude Code drops for their shape. It refuses a whole JSON file rather than run without one of its guards.
import { run } from '../../core/decoders/core.js';
import { type Fault, faultsOf, type Problem } from '../../core/diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../../core/diagnostics/locate.js';
import { childOf, type Node, type Pair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import type { Reading } from '../reader.js';
import { describeRefusal, REWRITE_VALUE } from '../refusals.js';
import type { Rule } from '../rule.js';
import { EVENTS, groups } from './hook-shapes.js';
import { events, eventsOf, fieldOf, GUARD_EVENTS, INNER_KEYS, runsHooks, takesListOfHooks } from './hooks.js';

const GROUPS = '[{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }]';

export const invalidHook: Rule = {
  level: 'error',
  summary: 'A hook is in a shape that Claude Code drops',
  help: `The hook never runs, so whatever it should block goes ahead. A malformed guard, which is a hook that can block a call, also costs the whole settings file or plugin. In a header, any malformed hook costs all the others. A hook that blocks nothing and is lost alone is only a warning. Under \`hooks\`, write each event as Claude Code spells it, with a value like \`${GROUPS}\`.`,
  expected: 'events, each with a list of groups of handlers',
  check: (reading) => {
    const stray = strayHooks(reading);
    const entries = stray.some(({ field }) => field === fieldOf(reading)) ? [] : eventsOf(reading);
    // All the keys of a group that has no event above it are one mistake.
    const inner = entries.find(({ key }) => INNER_KEYS.includes(key));
    return [
      ...stray,
      ...(inner ? [missingEvent(inner, reading)] : []),
      ...entries.flatMap((pair) =>
        EVENTS.includes(pair.key) ? malformedGroups(pair, reading) : misspelledEvent(pair, reading),
      ),
    ];
  },
};

function malformedGroups({ key: event, value }: Pair, reading: Reading): Problem[] {
  const faults = isEmpty(value) ? [] : faultsOf(run(groups, value));
  const costsAll = reading.source.format === 'frontmatter' || GUARD_EVENTS.includes(event);
  return faults.slice(0, MAX_DIAGNOSTICS).map((fault) => {
    const key = fault.field?.split('.').at(-1);
    return {
      at: fault.at,
      field: fieldOf(reading, event, fault.field),
      expected: fault.expected,
      message: `A ${event} hook is malformed. ${describeRefusal({ ...fault, field: key ?? event }, reading.source.root)}`,
      hint: remedyFor(key, fault),
      ...lossOf(reading, costsAll),
      ...(!costsAll && !events.blocking.includes(event) && { severity: 'warning' }),
    };
  });
}

function remedyFor(key: string | undefined, { code }: Fault): string {
  if (key === undefined || key === 'hooks') return `Give the event a value like ${GROUPS}.`;
  if (key === 'type') return 'For a shell command, set "type" to "command".';
  if (key === 'matcher') return 'Write one string, such as "Edit|Write".';
  if (key === 'timeout') return 'Write a number of seconds, without quotes.';
  return code === 'missing-field' ? 'Add the key: a hook of this type needs it.' : REWRITE_VALUE;
}

function missingEvent({ keyAt, value }: Pair, reading: Reading): Problem {
  return {
    at: keyAt,
    field: fieldOf(reading),
    expected: 'the name of an event',
    message: 'This key stands where the name of an event should, so these hooks never run.',
    hint: 'Put the events, such as PreToolUse, directly under one "hooks".',
    ...(reading.source.format !== 'frontmatter' && holdsGuard(value, 2) && lossOf(reading, true)),
  };
}

function misspelledEvent({ key, keyAt }: Pair, reading: Reading): Problem[] {
  const meant = nearestName(key, { names: EVENTS });
  if (!meant) return [];
  const quotes = keyAt.end - keyAt.start === key.length + 2 ? 1 : 0;
  return [
    {
      at: keyAt,
      field: fieldOf(reading),
      expected: `the event to be spelled "${meant}"`,
      message: 'Claude Code has no event of this name, so these hooks never run.',
      hint: `Change it to ${meant}.`,
      ...(events.blocking.includes(meant) ? { loses: 'restriction' } : { severity: 'warning' }),
      suggestion: respelling({ start: keyAt.start + quotes, end: keyAt.end - quotes }, meant),
    },
  ];
}

/** The keys of these are names that the user chooses, so one that looks like an event means nothing. */
const FREE_KEYS = ['env', 'mcpServers', 'enabledPlugins', 'pluginConfigs'];

/** Hooks that are not in a map under `hooks`. */
function strayHooks(reading: Reading): Problem[] {
  const { source, role } = reading;
  if (!runsHooks(reading)) return [];
  const isJson = source.format !== 'frontmatter';
  const stray = ({ keyAt }: Pair, costsAll: boolean, more?: Problem): Problem => ({
    at: keyAt,
    message: 'Claude Code finds hooks only in a map of events under "hooks", and these are not in one.',
    hint: `Write "hooks": { "EVENT": ${GROUPS} }, at the top level.`,
    ...lossOf(reading, costsAll),
    ...more,
  });
  return source.root.pairs.flatMap((pair) => {
    const { key, value } = pair;
    // A guard's event at the top of a header, or a misspelled one at the top of JSON, costs only its own hooks.
    const isUnknownKey = !isJson || !EVENTS.includes(key);
    if (isUnknownKey && value.kind === 'list' && nearestName(key, { names: GUARD_EVENTS }))
      return isEmpty(value) ? [] : stray(pair, false);
    if (!isJson) return [];
    if (key === 'hooks') {
      const costsAll =
        value.kind === 'list' &&
        (role.kind === 'hooks' || value.items.some((item) => isGroup(item, reading)));
      // A manifest may name a file here, and its profile refuses any other value.
      const isLost = costsAll || (!takesListOfHooks(reading) && value.kind !== 'map' && !isEmpty(value));
      return isLost ? stray(pair, costsAll, { field: fieldOf(reading) }) : [];
    }
    if (EVENTS.includes(key) && !isEmpty(value)) {
      // All that a hooks.json holds is lost this way, so there it is an error even without a guard.
      const isMinor = role.kind !== 'hooks' && !events.blocking.includes(key);
      return stray(pair, GUARD_EVENTS.includes(key), isMinor ? { severity: 'warning' } : {});
    }
    const isFree = FREE_KEYS.includes(key);
    const inner = isFree ? childOf(value, 'hooks') : value;
    return role.kind === 'settings' && inner && holdsGuard(inner, 2) ? stray(pair, !isFree) : [];
  });
}

function isGroup(item: Node, reading: Reading): boolean {
  const hasHandlers = ({ key, value }: Pair): boolean => key === 'hooks' && value.kind === 'list';
  return item.kind === 'map' && (!takesListOfHooks(reading) || item.pairs.some(hasHandlers));
}

function lossOf({ role }: Reading, costsAll: boolean): Pick<Problem, 'outcomes' | 'loses'> {
  const happens = (costsAll && role.reader.hooks?.onMalformed) || 'such a hook never runs';
  return { outcomes: [{ host: 'Claude Code', happens }], ...(costsAll && { loses: 'file' }) };
}

function holdsGuard(node: Node, depth: number): boolean {
  return (
    node.kind === 'map' &&
    node.pairs.some(({ key, value }) =>
      GUARD_EVENTS.includes(key) ? !isEmpty(value) : depth > 1 && holdsGuard(value, depth - 1),
    )
  );
}

function isEmpty(node: Node): boolean {
  return node.kind === 'scalar' ? node.value === null : node.kind === 'list' && node.items.length === 0;
}
