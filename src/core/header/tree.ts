import type { Span } from '../diagnostics/fault.js';

/** The private tree that decoders read. A node's span is its text alone, without comments or line ending. */
export type Node = ScalarNode | ListNode | MapNode;

export type Scalar = string | number | boolean | null;

export interface ScalarNode extends Span {
  readonly kind: 'scalar';
  readonly value: Scalar;
  /** The scalar before it was given a type: `3.20` where the value is 3.2. */
  readonly text: string;
  /** Neither quoted nor a block scalar. */
  readonly plain: boolean;
  /** It is empty because its text starts with `#`, as in `color: #FF5733`. */
  readonly isCommentedOut?: boolean;
}

export interface ListNode extends Span {
  readonly kind: 'list';
  readonly items: readonly Node[];
  /** The list as typed, if it is in brackets. */
  readonly flowText: string | undefined;
}

export interface MapNode extends Span {
  readonly kind: 'map';
  readonly pairs: readonly Pair[];
  /** In braces. */
  readonly flow: boolean;
}

export interface Pair {
  readonly key: string;
  readonly keyAt: Span;
  readonly value: Node;
}

/** The profile's keys. A diagnostic may name only these, since any other key is the file's own text. */
export interface KnownKeys {
  has(key: string): boolean;
}

export function emptyMap({ start, end }: Span): MapNode {
  return { kind: 'map', start, end, pairs: [], flow: false };
}

export function findPair(map: MapNode, key: string): Pair | undefined {
  return map.pairs.find((pair) => pair.key === key);
}

/** A map's value at a key, or a list's item at an index. */
export function childOf(node: Node, key: string): Node | undefined {
  if (node.kind === 'scalar') return undefined;
  return node.kind === 'map' ? findPair(node, key)?.value : node.items[Number(key)];
}
