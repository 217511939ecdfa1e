export type Scalar = string | number | boolean | null;

/** What a header says, apart from how it is written. */
export type Node = Scalar | readonly Node[] | Mapping | Verbatim | Faulty;

export type Pair = readonly [key: Node, value: Node];

/** Pairs, not an object: a key may stand twice, or be no text at all. */
export interface Mapping {
  readonly pairs: readonly Pair[];
}

/** Text that is written as it stands. */
export interface Verbatim {
  readonly verbatim: string;
}

/** A node at which a diagnostic is expected. */
export interface Faulty {
  readonly faulty: Node;
}

/** The JSON that a node of scalars, lists and maps stands for. */
export function toJson(node: Node): unknown {
  if (isList(node)) return node.map(toJson);
  return isMapping(node) ? Object.fromEntries(node.pairs.map(([key, value]) => [key, toJson(value)])) : node;
}

export const isScalar = (node: Node): node is Scalar => node === null || typeof node !== 'object';
export const isList = (node: Node): node is readonly Node[] => Array.isArray(node);
export const isMapping = (node: Node): node is Mapping => !isScalar(node) && 'pairs' in node;
export const isFaulty = (node: Node): node is Faulty => !isScalar(node) && 'faulty' in node;
