import { type Fault, faultsOf, type Result, succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import {
  type Decoder,
  decoder,
  guarded,
  INTERNAL,
  invalidType,
  invalidValue,
  run,
  shapeOf,
  type TypeOf,
  withMeaning,
} from './core.js';
import { combined } from './meaning.js';
import { anyOf } from './shape.js';

/** Sequenced steps stop: `next` runs only on a value that `inner` accepted. */
function andThen<A, B>(
  inner: Decoder<A>,
  expected: string,
  next: (value: A, node: Node) => Result<B>,
): Decoder<B> {
  const step = (node: Node): Result<B> => {
    const result = run(inner, node);
    if (!result.ok) return result;
    return guarded(
      () => next(result.value, node),
      () => invalidValue(node, expected),
    );
  };
  return { [INTERNAL]: { ...inner[INTERNAL], expected, run: step } };
}

/** What `inner` accepts, if `holds` is true of it. `expected` completes the sentence "expected …". */
export function refine<A, B extends A>(
  inner: Decoder<A>,
  holds: (value: A) => value is B,
  expected: string,
): Decoder<B>;
export function refine<A>(inner: Decoder<A>, holds: (value: A) => boolean, expected: string): Decoder<A>;
export function refine<A>(inner: Decoder<A>, holds: (value: A) => boolean, expected: string): Decoder<A> {
  return andThen(inner, expected, (value, node) =>
    holds(value) ? succeed(value) : invalidValue(node, expected),
  );
}

/** What `inner` accepts, passed through `convert`. */
export function map<A, B>(inner: Decoder<A>, convert: (value: A) => B): Decoder<B> {
  return andThen(inner, inner[INTERNAL].expected, (value) => succeed(convert(value)));
}

/** What the first member to accept the value gives. */
export function union<Members extends readonly [Decoder<unknown>, ...Decoder<unknown>[]]>(
  ...members: Members
): Decoder<TypeOf<Members[number]>>;
export function union(...members: readonly Decoder<unknown>[]): Decoder<unknown> {
  const expected = [...new Set(members.map((member) => member[INTERNAL].expected))].join(' or ');
  const either = decoder(expected, anyOf(...members.map(shapeOf)), (node) => {
    const isOtherType = ({ code, at }: Fault): boolean => code === 'invalid-type' && at === node;
    const near: Result<unknown>[] = [];
    for (const member of members) {
      const result = run(member, node);
      if (result.ok) return result;
      if (!faultsOf(result).some(isOtherType)) near.push(result);
    }
    // If one member alone takes this type of value, it is the one that the author meant.
    if (near.length > 1) return invalidValue(node, expected);
    return near[0] ?? invalidType(node, expected);
  });
  return withMeaning(either, combined(members.map((member) => member[INTERNAL].meaning)));
}
