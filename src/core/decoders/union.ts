import { type Failed, type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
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
  type Written,
  type WrittenOf,
  withMeaning,
} from './core.js';
import { combined } from './meaning.js';
import { anyOf, NULL, type Shape } from './shape.js';
import type { Defaulted } from './struct.js';

/** A member that takes this type of value, and yet refused it. */
interface Miss {
  readonly likeness: number;
  readonly result: Failed;
}

/** What the first member to accept the value gives. */
export function union<Members extends readonly [Decoder<unknown>, ...Decoder<unknown>[]]>(
  ...members: Members
): Decoder<TypeOf<Members[number]>, WrittenOf<Members[number]>>;
export function union(...members: readonly Decoder<unknown>[]): Decoder<unknown> {
  return unionOf(members);
}

export function unionOf(members: readonly Decoder<unknown>[]): Decoder<unknown> {
  const expected = anyOneOf(members.map((member) => member[INTERNAL].expected));
  const either = decoder(expected, anyOf(...members.map(shapeOf)), (node) => {
    const misses: Miss[] = [];
    const wishes: string[] = [];
    for (const member of members) {
      const result = run(member, node);
      if (result.ok) return result;
      const ofWhole = result.faults.find((fault) => isOfWhole(fault, node));
      const isOtherType = ofWhole?.code === 'invalid-type';
      wishes.push(ofWhole && !isOtherType ? ofWhole.expected : member[INTERNAL].expected);
      if (!isOtherType) misses.push({ likeness: likeness(shapeOf(member), node), result });
    }
    const nearest = misses.sort(nearestFirst)[0]?.result;
    if (!nearest) return invalidType(node, expected);
    // A fault in one of the value's parts, or with a code of its own, shows which member its author meant.
    if (!nearest.faults.every((fault) => fault.code === 'invalid-value' && isOfWhole(fault, node)))
      return nearest;
    return invalidValue(node, anyOneOf(wishes), misses.length === 1 ? nearest.faults[0].hint : undefined);
  });
  return withMeaning(either, combined(members.map((member) => member[INTERNAL].meaning)));
}

/** What `inner` accepts, and also `null`. */
export function nullable<T, W = unknown>(inner: Defaulted<T, W>): Defaulted<T | null, Written<T, W> | null>;
export function nullable<T, W = unknown>(inner: Decoder<T, W>): Decoder<T | null, Written<T, W> | null>;
export function nullable(inner: Decoder<unknown>): Decoder<unknown> {
  if (!inner[INTERNAL]) throw new TypeError('D.nullable takes a decoder from D. Apply D.required last');
  const orNull = (expected: string): string => anyOneOf([expected, 'null']);
  const step = (node: Node): Result<unknown> => {
    if (node.kind === 'scalar' && node.value === null) return succeed(null);
    const result = run(inner, node);
    if (result.ok || result.faults.length > 1 || !isOfWhole(result.faults[0], node)) return result;
    return fail({ ...result.faults[0], expected: orNull(result.faults[0].expected) });
  };
  const { expected, shape } = inner[INTERNAL];
  return {
    [INTERNAL]: { ...inner[INTERNAL], expected: orNull(expected), shape: anyOf(shape, NULL), run: step },
  };
}

function anyOneOf(phrases: readonly string[]): string {
  return [...new Set(phrases)].join(' or ');
}

/** A missing key is placed at its map too, but is no fault of the value as a whole. */
function isOfWhole({ at, code, field }: Fault, node: Node): boolean {
  return at === node && field === undefined && code !== 'missing-field';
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
