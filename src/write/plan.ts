// Finds the smallest change after which a value of the header is the given one.
import { entryOf, isPlainObject, isSameData } from '../core/data.js';
import type { ListNode, MapNode, Node } from '../core/header/tree.js';
import { type Change, type Item, KEEP } from './change.js';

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
  const unused = new Map(
    node.items.map((item): [Node, View] => [item, { ...view, decoded: decode(item), decode }]),
  );
  const take = (value: unknown): Node | undefined => {
    for (const [item, seen] of unused)
      if (plan(item, value, seen) === KEEP && unused.delete(item)) return item;
    return undefined;
  };
  const kept = Array.from(given, take);
  const isAsLong = given.length === node.items.length;
  if (isAsLong && kept.every((item, index) => item === node.items[index])) return KEEP;

  const items = kept.map((from, index): Item => {
    if (from) return { from, change: KEEP };
    // In a list of the same length, a map in the place of one that has gone is an edit of it.
    const old = isAsLong ? node.items[index] : undefined;
    const seen = old?.kind === 'map' && isPlainObject(given[index]) ? unused.get(old) : undefined;
    return { from: seen && old, change: plan(seen && old, given[index], seen ?? AS_WRITTEN) };
  });
  return items.some(({ from }) => from) ? { kind: 'items', items } : { kind: 'write', value: given };
}
