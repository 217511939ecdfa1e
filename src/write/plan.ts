// Finds the smallest change after which a value of the header is the given one.
import { entryOf, isPlainObject, isSameData, toData } from '../core/data.js';
import type { ListNode, MapNode, Node } from '../core/header/tree.js';
import { type Change, type Item, KEEP, outcomeOf } from './change.js';

/** How the caller sees a value, which a profile may have converted, or hidden in part. */
export interface View {
  /** What the value decodes to now, or `undefined` if the caller cannot have read it. */
  readonly decoded: unknown;
  /** What it would decode to if `node` stood in its place. */
  readonly decode: (node: Node) => unknown;
  /** The order of a map's keys counts, as it does where the last rule that matches decides. */
  readonly isOrdered: boolean;
}

/** For a value that the caller gives as it is to stand in the file. */
export const AS_WRITTEN: View = { decoded: undefined, decode: () => undefined, isOrdered: true };

export function plan(node: Node | undefined, value: unknown, view: View): Change {
  const isSame = view.decoded !== undefined && isSameData(view.decoded, value);
  if (isSame && (!view.isOrdered || JSON.stringify(view.decoded) === JSON.stringify(value))) return KEEP;
  if (node?.kind === 'map' && isPlainObject(value)) return planEntries(node, value, view);
  if (node?.kind === 'list' && Array.isArray(value)) return planItems(node, value, view);
  // `1.10` is the number 1.1, but a host that reads it as text would see a difference.
  const isThere =
    node?.kind === 'scalar' &&
    Object.is(node.value, value) &&
    (typeof value !== 'number' || node.text === String(value));
  return isThere ? KEEP : { kind: 'write', value };
}

function planEntries(node: MapNode, given: Readonly<Record<string, unknown>>, view: View): Change {
  const old = new Map(node.pairs.map(({ key, value }) => [key, value]));
  if (view.isOrdered && !keepsOrder([...old.keys()], given)) return { kind: 'write', value: given };
  const decodeWith = (key: string, value: Node | undefined): unknown => {
    const pairs = node.pairs.flatMap((pair) => (pair.key !== key ? pair : value ? { ...pair, value } : []));
    return view.decode({ ...node, pairs });
  };
  const isHidden = (key: string): boolean =>
    view.decoded !== undefined &&
    entryOf(view.decoded, key) === undefined &&
    isSameData(decodeWith(key, undefined), view.decoded);

  const entries = new Map<string, Change | 'remove'>();
  for (const key of old.keys()) {
    if (entryOf(given, key) === undefined && !isHidden(key)) entries.set(key, 'remove');
  }
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const change = plan(old.get(key), value, {
      ...view,
      decoded: entryOf(view.decoded, key),
      decode: (child) => entryOf(decodeWith(key, child), key),
    });
    if (change !== KEEP) entries.set(key, change);
  }
  return entries.size === 0 ? KEEP : { kind: 'entries', entries };
}

/** Whether the keys come out in the given order, if the old ones stay where they are and the new ones go last. */
function keepsOrder(oldKeys: readonly string[], given: Readonly<Record<string, unknown>>): boolean {
  const keysOf = (map: typeof given): string[] =>
    Object.keys(map).filter((key) => entryOf(given, key) !== undefined);
  return isSameData(
    keysOf({ ...Object.fromEntries(oldKeys.map((key) => [key, key])), ...given }),
    keysOf(given),
  );
}

/** An item that is still in the list keeps its text, wherever it has moved to. */
function planItems(node: ListNode, given: readonly unknown[], view: View): Change {
  // Each item is decoded alone, since a profile may sort or split the items, and so move them.
  const decode = (item: Node): unknown => {
    const list = view.decode({ ...node, items: [item] });
    return Array.isArray(list) && list.length === 1 ? list[0] : undefined;
  };
  const all = node.items.map((item): Seen => ({ item, view: { ...view, decoded: decode(item), decode } }));
  const unused = new Set(all);
  const isAsIs = (value: unknown) => (old: Seen) => plan(old.item, value, old.view) === KEEP;
  const take = (old: Seen | undefined): Seen | undefined => (old && unused.delete(old) ? old : undefined);
  const kept = Array.from(given, (value) => take([...unused].find(isAsIs(value))));
  if (given.length === all.length && kept.every((old, index) => old === all[index])) return KEEP;

  const items = kept.map((old, index): Item => {
    const value = given[index];
    const from = old ?? take(origin(value, unused, given.length === all.length ? all[index] : undefined));
    if (from) return { from: from.item, change: plan(from.item, value, from.view) };
    return { from: undefined, change: { kind: 'write', value: asWritten(value, all) } };
  });
  if (items.some(({ from }) => from)) return { kind: 'items', items };
  return { kind: 'write', value: items.map(({ change }) => outcomeOf(undefined, change)) };
}

/** An item of the old list, and how the caller sees it. */
interface Seen {
  readonly item: Node;
  readonly view: View;
}

function sharedKeys(value: unknown, { view }: Seen): string[] {
  if (!isPlainObject(value)) return [];
  return Object.keys(value).filter(
    (key) => value[key] !== undefined && isSameData(value[key], entryOf(view.decoded, key)),
  );
}

/** The map of which `value` is an edit: the one that has most in common with it, or else the one in its place if that has the same keys. */
function origin(value: unknown, unused: ReadonlySet<Seen>, inItsPlace: Seen | undefined): Seen | undefined {
  if (!isPlainObject(value)) return undefined;
  const own = inItsPlace?.item.kind === 'map' && unused.has(inItsPlace) ? inItsPlace : undefined;
  const [closest] = [...(own ? [own] : []), ...unused]
    .map((old) => ({ old, shared: old.item.kind === 'map' ? sharedKeys(value, old).length : 0 }))
    .sort((a, b) => b.shared - a.shared);
  if (closest?.shared) return closest.old;
  const keysOf = (map: unknown): string[] => Object.keys(Object(map)).sort();
  return own && isSameData(keysOf(own.view.decoded ?? toData(own.item)), keysOf(value)) ? own : undefined;
}

/** A new item may be a copy of a decoded one. What it shares with that is written as it stands there, and not as it decodes. */
function asWritten(value: unknown, all: readonly Seen[]): unknown {
  if (!isPlainObject(value)) {
    const same = all.find(({ view }) => view.decoded !== undefined && isSameData(view.decoded, value));
    return same ? toData(same.item) : value;
  }
  const shared = all.flatMap((old) =>
    sharedKeys(value, old).map((key) => [key, entryOf(toData(old.item), key)] as const),
  );
  return { ...value, ...Object.fromEntries(shared.reverse()) };
}
