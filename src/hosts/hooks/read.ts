// Finds the hooks in a header, a settings file or a plugin's files, so that the same facts hold for all of them.
import { isMap, plainValue } from '../../authority/values.js';
import { childOf, type MapNode, type Node, type Pair } from '../../core/header/tree.js';
import type { Effect, When } from '../fact.js';
import { matchAt, type Verdict } from '../places.js';
import { nodeAt, type Reading } from '../reader.js';
import type { HostHooks } from './table.js';

/** One entry under `hooks`. Its key need not be an event. */
export interface Event extends Pair {
  readonly table: HostHooks;
  readonly reading: Reading;
}

/** One handler of a known event. */
export interface Hook {
  readonly event: Event;
  /** The map that has its matcher. In a host without groups, that is the handler itself. */
  readonly group: MapNode;
  readonly node: MapNode;
  readonly handler: Readonly<Record<string, unknown>>;
  readonly isGuard: boolean;
}

/** A manifest may give a list of maps of events, and of paths to files that hold more. */
export function takesListOfHooks({ role: { kind } }: Reading): boolean {
  return kind === 'plugin' || kind === 'entry';
}

export function eventsOf(reading: Reading): Event[] {
  const table = reading.role.reader.hooks?.events;
  const node = table && nodeAt(reading, 'hooks');
  if (!table || !node) return [];
  return (takesListOfHooks(reading) ? mapsIn(node).concat(node.kind === 'map' ? node : []) : [node])
    .flatMap((map) => (map.kind === 'map' ? map.pairs : []))
    .filter(({ key }) => !table.otherKeys?.includes(key))
    .map((pair) => ({ ...pair, table, reading }));
}

export function isKnown({ key, table }: Event): boolean {
  return table.all.includes(key);
}

/** The maps that can have a matcher. In a host without groups, each is a handler itself. */
export function groupsOf({ value }: Event): MapNode[] {
  return mapsIn(value);
}

function mapsIn(list: Node): MapNode[] {
  return list.kind === 'list' ? list.items.filter((item) => item.kind === 'map') : [];
}

const known = new WeakMap<Reading, readonly Hook[]>();

/** The guards come first, so that a limit never hides one behind other hooks. */
export function hooksOf(reading: Reading): readonly Hook[] {
  if (!nodeAt(reading, 'hooks')) return [];
  const hooks =
    known.get(reading) ??
    eventsOf(reading)
      .filter(isKnown)
      .flatMap(hooksOfEvent)
      .sort((a, b) => Number(b.isGuard) - Number(a.isGuard));
  known.set(reading, hooks);
  return hooks;
}

function hooksOfEvent(event: Event): Hook[] {
  const isGuard = event.table.guards.includes(event.key);
  return groupsOf(event).flatMap((group) => {
    const inner = childOf(group, 'hooks');
    return (inner ? mapsIn(inner) : [group]).flatMap((node) => {
      const handler = plainValue(node);
      return isMap(handler) ? { event, group, node, handler, isGuard } : [];
    });
  });
}

/** The dotted path of something under `hooks`. */
export function fieldOf({ sections }: Reading, ...keys: readonly (string | undefined)[]): string {
  return (sections[0]?.prefix ?? '') + ['hooks', ...keys].filter(Boolean).join('.');
}

/** What it costs that a hook at this event never runs. */
export function lossAt(event: string, { guards, restricting }: HostHooks): Effect {
  return guards.includes(event) || restricting.includes(event) ? 'loses-restriction' : 'harmless';
}

/** A fact's `when` for single handlers. It points at the value under `key`, or else at the handler. */
export function atHook(key: string, holds: (hook: Hook) => Verdict): When {
  return (reading) =>
    hooksOf(reading).flatMap((hook) => {
      const place = { at: childOf(hook.node, key) ?? hook.node, field: fieldOf(reading, hook.event.key) };
      return matchAt(place, holds(hook));
    });
}
