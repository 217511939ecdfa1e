// Hooks that a host drops for their shape, or for the name of their event.
import { run } from '../../core/decoders/core.js';
import { type Fault, faultsOf } from '../../core/diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../../core/diagnostics/locate.js';
import type { Node } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import type { Check, Match } from '../fact.js';
import { nodeAt, type Reading, versionedTitleOf } from '../reader.js';
import { describeRefusal, REWRITE_VALUE } from '../refusals.js';
import { type Event, eventsOf, fieldOf, isKnown, lossAt } from './read.js';

/** Keys of a group or a handler. They end up among the events when the hooks are nested too little or too much. */
const INNER_KEYS = ['hooks', 'matcher', 'type', 'command'];

export function isEmpty(node: Node): boolean {
  return node.kind === 'scalar' ? node.value === null : node.kind === 'list' && node.items.length === 0;
}

/** What it costs that the host cannot read a hook. The reader says where one takes more than itself with it. */
export function costOfMalformed(reading: Reading, event: string): Pick<Match, 'effect' | 'happens'> {
  const { events, onMalformed } = reading.role.reader.hooks ?? {};
  const happens = events?.isStrictAt?.(event, reading) === false ? undefined : onMalformed;
  if (happens !== undefined) return { effect: 'loses-file', happens };
  return { effect: events && lossAt(event, events), happens: 'such a hook never runs' };
}

export const MALFORMED_HOOK: Check = {
  code: 'invalid-hook',
  effect: 'loses-restriction',
  when: (reading) => eventsOf(reading).filter(isKnown).flatMap(malformedGroups),
  message: 'A hook is malformed.',
  remedy: REWRITE_VALUE,
};

function malformedGroups({ key: event, value, table, reading }: Event): Match[] {
  const faults = isEmpty(value) ? [] : faultsOf(run(table.groups(event), value));
  return faults.slice(0, MAX_DIAGNOSTICS).map((fault) => {
    const key = fault.field?.split('.').at(-1);
    const refusal = describeRefusal({ ...fault, field: key ?? event }, reading.source.root);
    return {
      at: fault.at,
      field: fieldOf(reading, event, fault.field),
      expected: fault.expected,
      message: `A ${event} hook is malformed. ${refusal}`,
      remedy: remedyFor(key, fault, table.sample),
      ...costOfMalformed(reading, event),
    };
  });
}

function remedyFor(key: string | undefined, { code }: Fault, sample: string): string | undefined {
  if (key === undefined || key === 'hooks') return `Give the event a value like ${sample}.`;
  if (key === 'type') return 'For a shell command, set "type" to "command".';
  if (key === 'matcher') return 'Write one string, such as "Edit|Write".';
  if (key.startsWith('timeout')) return 'Write a number above 0, without quotes.';
  return code === 'missing-field' ? 'Add the key: a hook of this type needs it.' : undefined;
}

export const HOOK_WITHOUT_EVENT: Check = {
  code: 'invalid-hook',
  effect: 'loses-restriction',
  when: (reading) =>
    eventsOf(reading)
      // A list of groups in place of the map of events is the host's own row to report.
      .filter(
        ({ key, value }) =>
          INNER_KEYS.includes(key) && (value.kind === 'map' || nodeAt(reading, 'hooks')?.kind === 'map'),
      )
      // All the keys of a group that has no event above it are one mistake.
      .slice(0, 1)
      .map(({ keyAt, value, table }) => {
        const guard = reading.source.format === 'frontmatter' ? undefined : guardIn(value, table.guards);
        const place = { at: keyAt, field: fieldOf(reading), expected: 'the name of an event' };
        return { ...place, ...(guard !== undefined && costOfMalformed(reading, guard)) };
      }),
  message: 'This key stands where the name of an event should, so these hooks never run.',
  remedy: 'Put the events directly under one "hooks".',
};

/** The event of a guard that stands in this map, or one level below it. */
export function guardIn(node: Node, guards: readonly string[]): string | undefined {
  const pairs = node.kind === 'map' ? node.pairs : [];
  return [...pairs, ...pairs.flatMap(({ value }) => (value.kind === 'map' ? value.pairs : []))].find(
    ({ key, value }) => guards.includes(key) && !isEmpty(value),
  )?.key;
}

function unknownEvents(reading: Reading): (Event & { readonly meant: string | undefined })[] {
  return eventsOf(reading)
    .filter((event) => !isKnown(event) && !INNER_KEYS.includes(event.key))
    .map((event) => ({ ...event, meant: nearestName(event.key, { names: event.table.all }) }));
}

function noSuchEvent(reading: Reading): string {
  return `${versionedTitleOf(reading)} has no event of this name, so these hooks never run.`;
}

export const MISSPELLED_EVENT: Check = {
  code: 'invalid-hook',
  effect: 'loses-restriction',
  when: (reading) =>
    unknownEvents(reading).flatMap(({ key, keyAt, table, meant }) => {
      if (meant === undefined) return [];
      const quotes = keyAt.end - keyAt.start === key.length + 2 ? 1 : 0;
      return {
        at: keyAt,
        field: fieldOf(reading),
        expected: `the event to be spelled "${meant}"`,
        effect: lossAt(meant, table),
        message: noSuchEvent(reading),
        remedy: `Change it to ${meant}.`,
        suggestion: respelling({ start: keyAt.start + quotes, end: keyAt.end - quotes }, meant),
      };
    }),
  message: 'Hooks under a misspelled event never run.',
  remedy: 'Correct the spelling.',
};

/** What the hosts call the event of a guard. A hook that was copied from one of them keeps that name. */
const GUARD_OF_ANY_HOST = /^(pre_?tool_?use|before_?tool|before(shell|mcp)execution)$/i;

/** It is a warning, since a later version may know the event. Another host's guard is an error in a file that is only this host's. */
export const UNKNOWN_EVENT: Check = {
  code: 'ignored-field',
  effect: 'harmless',
  when: (reading) => {
    const unknown = unknownEvents(reading)
      // A key such as `_comment` holds only text.
      .filter(({ key, value, meant }) => !meant && (value.kind !== 'scalar' || /^[A-Z]/.test(key)));
    const hasGuard =
      unknown.length > 0 && eventsOf(reading).some(({ key, table }) => table.guards.includes(key));
    const mayServeOthers =
      reading.role.home?.plugin !== undefined ||
      reading.role.standing !== 'owner' ||
      reading.source.format === 'frontmatter';
    return unknown.map(({ key, keyAt, table }) => {
      const isLostGuard = !hasGuard && GUARD_OF_ANY_HOST.test(key);
      return {
        at: keyAt,
        field: fieldOf(reading),
        expected: "one of the host's events",
        message: noSuchEvent(reading),
        ...(isLostGuard && {
          effect: mayServeOthers ? 'may-lose-restriction' : 'loses-restriction',
          remedy: `Put the guard under ${table.guards[0]}.`,
        }),
      };
    });
  },
  message: 'Hooks under an event that the host does not have never run.',
  remedy: 'Use one of its events, or remove the hooks.',
};
