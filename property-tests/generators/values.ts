import fc from 'fast-check';
import { text } from './text.js';
import type { Mapping, Node, Scalar } from './yaml/node.js';

export const finiteNumber: fc.Arbitrary<number> = fc
  .oneof(fc.integer({ min: -9, max: 99 }), fc.double({ noNaN: true, noDefaultInfinity: true }))
  .filter((value) => !Object.is(value, -0));

export const nonFiniteNumber = fc.constantFrom(Infinity, -Infinity, NaN);

export const scalar: fc.Arbitrary<Scalar> = fc.oneof(
  { withCrossShrink: true },
  text,
  finiteNumber,
  fc.boolean(),
  fc.constantFrom(null, ''),
);

export const key: fc.Arbitrary<string> = fc.oneof(
  { withCrossShrink: true },
  fc.constantFrom('x', 'version', 'author', '1', '1.0', 'true', 'null', '', '__proto__', 'constructor'),
  text,
);

/** Pairs whose keys all differ. */
export function pairsOf<T>(value: fc.Arbitrary<T>): fc.Arbitrary<[string, T][]> {
  return fc.uniqueArray(fc.tuple(key, value), { selector: ([name]) => name, maxLength: 3 });
}

export const { value, list, mapping } = fc.letrec<{ value: Node; list: Node[]; mapping: Mapping }>((tie) => ({
  value: fc.oneof({ maxDepth: 2, withCrossShrink: true }, scalar, scalar, tie('list'), tie('mapping')),
  list: fc.array(tie('value'), { maxLength: 3 }),
  mapping: pairsOf(tie('value')).map((pairs) => ({ pairs })),
}));

/** `node`, inside one collection for each step. */
export function nested(node: Node, steps: readonly ('list' | 'map')[]): Node {
  return steps.reduce<Node>((inner, step) => (step === 'list' ? [inner] : { pairs: [['x', inner]] }), node);
}

export function nesting(minLength: number, maxLength: number): fc.Arbitrary<('list' | 'map')[]> {
  return fc.array(fc.constantFrom('list', 'map'), { minLength, maxLength });
}
