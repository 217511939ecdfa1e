import type { Failed, Fault } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import {
  type Decoder,
  decoder,
  INTERNAL,
  invalidType,
  invalidValue,
  run,
  shapeOf,
  type TypeOf,
  withMeaning,
} from './core.js';
import { combined } from './meaning.js';
import { anyOf, type Shape } from './shape.js';

/** A member that takes this type of value, and yet refused it. */
interface Miss {
  readonly likeness: number;
  readonly result: Failed;
}

/** What the first member to accept the value gives. */
export function union<Members extends readonly [Decoder<unknown>, ...Decoder<unknown>[]]>(
  ...members: Members
): Decoder<TypeOf<Members[number]>>;
export function union(...members: readonly Decoder<unknown>[]): Decoder<unknown> {
  return unionOf(members);
}

export function unionOf(members: readonly Decoder<unknown>[]): Decoder<unknown> {
  const expected = [...new Set(members.map((member) => member[INTERNAL].expected))].join(' or ');
  const either = decoder(expected, anyOf(...members.map(shapeOf)), (node) => {
    const isOtherType = ({ code, at }: Fault): boolean => code === 'invalid-type' && at === node;
    const misses: Miss[] = [];
    for (const member of members) {
      const result = run(member, node);
      if (result.ok) return result;
      if (!result.faults.some(isOtherType))
        misses.push({ likeness: likeness(shapeOf(member), node), result });
    }
    // A scalar has no parts to show which member its author meant.
    if (misses.length > 1 && node.kind === 'scalar') return invalidValue(node, expected);
    return misses.sort(nearestFirst)[0]?.result ?? invalidType(node, expected);
  });
  return withMeaning(either, combined(members.map((member) => member[INTERNAL].meaning)));
}

function nearestFirst(a: Miss, b: Miss): number {
  return b.likeness - a.likeness || a.result.faults.length - b.result.faults.length;
}

/** Counts the keys of a map that a struct knows. A matching literal, such as `type: http`, outweighs all others. */
function likeness(shape: Shape, node: Node): number {
  if (node.kind !== 'map') return 0;
  if (shape.kind === 'union') return Math.max(...shape.members.map((member) => likeness(member, node)));
  if (shape.kind !== 'struct') return 0;
  return node.pairs.reduce((sum, { key, value }) => {
    const field = shape.fields.get(key);
    if (!field) return sum;
    return sum + (field.shape.kind === 'literal' && field.run(value).ok ? node.pairs.length + 1 : 1);
  }, 0);
}
