// What an update does to a header, as a tree that mentions only the parts that change.
import { toData } from '../core/data.js';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { findPair, type Node } from '../core/header/tree.js';

export type Change =
  | { readonly kind: 'keep' }
  | { readonly kind: 'write'; readonly value: unknown }
  | EntryChanges
  | { readonly kind: 'items'; readonly items: readonly Item[] };

export interface EntryChanges {
  readonly kind: 'entries';
  /** A key that the map lacks is added at its end. */
  readonly entries: ReadonlyMap<string, Change | 'remove'>;
}

/** An item of the new list. `from` is the old item whose text it takes over. */
export interface Item {
  readonly from: Node | undefined;
  readonly change: Change;
}

export const KEEP: Change = { kind: 'keep' };

/** The data that the header must hold afterwards. */
export function outcomeOf(node: Node | undefined, change: Change): unknown {
  switch (change.kind) {
    case 'keep':
      return node && toData(node);
    case 'write':
      return change.value;
    case 'items':
      return change.items.map((item) => outcomeOf(item.from, item.change));
    case 'entries': {
      const old = new Map(node?.kind === 'map' ? node.pairs.map(({ key, value }) => [key, value]) : []);
      return Object.fromEntries(
        [...new Set([...old.keys(), ...change.entries.keys()])].flatMap((key) => {
          const inner = change.entries.get(key) ?? KEEP;
          return inner === 'remove' ? [] : [[key, outcomeOf(old.get(key), inner)]];
        }),
      );
    }
  }
}

/** Makes `change` to what stands at `path`. The maps on the way are created, except for a removal. */
export function changeAt(
  node: Node | undefined,
  [key, ...below]: readonly string[],
  change: (node: Node | undefined) => Change | 'remove',
): Result<Change | 'remove'> {
  if (key === undefined) return succeed(change(node));
  if (node && node.kind !== 'map') {
    const hint = 'The path of an edit runs through this value. Replace the value as a whole.';
    return fail({ code: 'invalid-type', at: node, expected: 'a map', hint });
  }
  if (typeof key !== 'string') throw new TypeError('The path of an edit is a list of keys, each a string');
  const child = node && findPair(node, key)?.value;
  const inner = changeAt(child, below, change);
  if (!inner.ok) return inner;
  const isIdle = inner.value === KEEP || (inner.value === 'remove' && !child);
  return succeed(isIdle ? KEEP : { kind: 'entries', entries: new Map([[key, inner.value]]) });
}
