// The hooks of a header, a settings file or a plugin, and those of them that Claude Code drops.
import type { HookEvents } from '../../authority/programs.js';
import { run } from '../../core/decoders/core.js';
import { faultsOf, type Problem } from '../../core/diagnostics/fault.js';
import { findPair, type MapNode, type Node, type Pair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import { type Check, nodeAt, type Reading } from '../reader.js';
import type { Rule } from '../rule.js';
import { EVENTS, groups } from './hook-shapes.js';
import { tools } from './tools.js';

/** A guard is a hook at one of these events, where it can block a call. */
export const GUARD_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];

export const events: HookEvents = {
  all: EVENTS,
  blocking: [...GUARD_EVENTS, 'UserPromptSubmit', 'UserPromptExpansion', 'ConfigChange', 'PreModelSwitch'],
  tools: tools.names ?? [],
};

/** Keys of a group or a handler, which stand among the events when a level is missing or one too many. */
const INNER_KEYS = ['hooks', 'matcher', 'type', 'command'];

const SHAPE = 'An event takes a list of groups, each with a list of handlers under "hooks".';

/** The events in a file whose hooks Claude Code runs. */
export function eventsOf(reading: Reading): readonly Pair[] {
  const node = reading.role.reader.hooks?.onMalformed === undefined ? undefined : nodeAt(reading, 'hooks');
  const maps = node?.kind === 'list' && reading.role.kind === 'plugin' ? node.items : [node];
  return maps.flatMap((map) => (map?.kind === 'map' ? map.pairs : []));
}

export function groupsOf({ value }: Pair): MapNode[] {
  return value.kind === 'list' ? value.items.filter((group) => group.kind === 'map') : [];
}

export function fieldOf({ sections }: Reading, ...keys: readonly (string | undefined)[]): string {
  return (sections[0]?.prefix ?? '') + ['hooks', ...keys].filter(Boolean).join('.');
}

export const invalidHook: Rule = {
  level: 'error',
  summary: 'A hook is in a shape that Claude Code drops',
  help: 'The hook never runs, so whatever it was to block goes ahead. A malformed guard also costs the whole settings file or plugin, and in a header any malformed hook costs all the others. A hook that can block nothing and is lost alone is a warning. Spell the event as the host does, and give each group an inner list of handlers.',
  expected: 'events, each with a list of groups of handlers',
  check: (reading) => [
    ...eventsOf(reading).flatMap((pair) => problemsOf(pair, reading)),
    ...strayGuards(reading),
  ],
};

function problemsOf({ key, keyAt, value }: Pair, reading: Reading): Problem[] {
  const isHeader = reading.source.format === 'frontmatter';
  if (EVENTS.includes(key)) {
    if (isEmpty(value)) return [];
    const costsAll = isHeader || GUARD_EVENTS.includes(key);
    return faultsOf(run(groups, value)).map(({ code, at, field, expected }) => {
      const subject = field === undefined ? key : `"${field.split('.').at(-1)}" in a ${key} hook`;
      const cause = code === 'missing-field' ? `${subject} is missing.` : `${subject} must be ${expected}.`;
      return {
        at,
        field: fieldOf(reading, key, field),
        expected,
        message: cause,
        hint: SHAPE,
        ...lossOf(reading, costsAll),
      };
    });
  }
  if (INNER_KEYS.includes(key)) {
    const message = 'This key stands where the name of an event should, so the hooks in it never run.';
    const hint = 'Put events, such as PreToolUse, directly under "hooks".';
    const loss = !isHeader && holdsGuard(value, 2) && lossOf(reading, true);
    return [{ at: keyAt, field: fieldOf(reading), expected: 'the name of an event', message, hint, ...loss }];
  }
  const meant = nearestName(key, { names: EVENTS });
  if (!meant) return [];
  return [
    {
      at: keyAt,
      field: fieldOf(reading),
      expected: `the event to be spelled "${meant}"`,
      message: 'Claude Code has no event of this name, so these hooks never run.',
      hint: `Write ${meant}.`,
      severity: events.blocking.includes(meant) ? undefined : 'warning',
      suggestion: respelling(insideQuotes(keyAt, key), meant),
    },
  ];
}

function insideQuotes({ start, end }: Pair['keyAt'], key: string): Pair['keyAt'] {
  return end - start === key.length + 2 ? { start: start + 1, end: end - 1 } : { start, end };
}

function lossOf({ role }: Reading, costsAll: boolean): Partial<Problem> {
  const happens = (costsAll && role.reader.hooks?.onMalformed) || 'this hook never runs';
  return {
    outcomes: [{ host: 'Claude Code', happens }],
    ...(costsAll ? { loses: 'file' } : { severity: 'warning' }),
  };
}

/** Claude Code refuses a JSON file that has a guard anywhere but in its place, so as not to run without it. */
function strayGuards(reading: Reading): Problem[] {
  const { source, role } = reading;
  if (source.format === 'frontmatter' || role.reader.hooks?.onMalformed === undefined) return [];
  const isStray = ({ key, value }: Pair): boolean => {
    if (key === 'hooks')
      return (
        value.kind === 'list' && value.items.some((item) => item.kind === 'map' && findPair(item, 'hooks'))
      );
    if (role.kind === 'hooks' && EVENTS.includes(key)) return !isEmpty(value);
    if (GUARD_EVENTS.includes(key)) return !isEmpty(value);
    return (
      role.kind === 'settings' &&
      !/^(env|mcpServers|enabledPlugins|pluginConfigs)$/.test(key) &&
      holdsGuard(value, 2)
    );
  };
  return source.root.pairs.filter(isStray).map(({ key, keyAt, value }) => ({
    at: keyAt,
    message: 'These hooks are not where Claude Code looks for them.',
    hint: 'Write { "hooks": { "EVENT": [{ "hooks": […] }] } } at the top of the file.',
    ...lossOf(reading, !EVENTS.includes(key) || GUARD_EVENTS.includes(key) || holdsGuard(value, 1)),
    severity: undefined,
  }));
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

/** A later version may know the event. Keys such as `_comment` hold no list. */
export const unknownEvents: Check = (reading) =>
  eventsOf(reading)
    .filter(
      ({ key, value }) =>
        (value.kind !== 'scalar' || /^[A-Z]/.test(key)) &&
        !INNER_KEYS.includes(key) &&
        !nearestName(key, { names: EVENTS }),
    )
    .map(({ keyAt }) => ({
      code: 'ignored-field',
      at: keyAt,
      field: fieldOf(reading),
      expected: "one of the host's events",
      message: 'Claude Code has no event of this name, so these hooks never run.',
      hint: 'Use one of its events, such as PreToolUse, PostToolUse, SessionStart or Stop.',
    }));
