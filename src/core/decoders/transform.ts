import { type Result, succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import { guarded, objectionOf } from './callback.js';
import { type Decoder, INTERNAL, invalidValue, type Written } from './core.js';

/** Runs `next` only on a value that `inner` accepted. */
function andThen<A, B>(
  inner: Decoder<A>,
  expected: string,
  next: (value: A, node: Node) => Result<B>,
): Decoder<B> {
  const { run, absent } = inner[INTERNAL];
  const after =
    (read: typeof run) =>
    (node: Node): Result<B> => {
      const result = read(node);
      return result.ok ? next(result.value, node) : result;
    };
  return { [INTERNAL]: { ...inner[INTERNAL], expected, run: after(run), absent: absent && after(absent) } };
}

/** What `inner` accepts, if `holds` is true of it. `expected` completes the sentence "expected …". */
export function refine<A, B extends A, W = unknown>(
  inner: Decoder<A, W>,
  holds: (value: A) => value is B,
  expected: string,
): Decoder<B, W>;
export function refine<A, W = unknown>(
  inner: Decoder<A, W>,
  holds: (value: A) => boolean,
  expected: string,
): Decoder<A, W>;
export function refine<A>(inner: Decoder<A>, holds: (value: A) => boolean, expected: string): Decoder<A> {
  return andThen(inner, expected, (value, node) => {
    const objection = objectionOf(() => holds(value));
    return objection ? invalidValue(node, expected, objection.hint) : succeed(value);
  });
}

/** What `inner` accepts, passed through `convert`. */
export function map<A, B, W = unknown>(
  inner: Decoder<A, W>,
  convert: (value: A) => B,
): Decoder<B, Written<A, W>>;
export function map<A, B>(inner: Decoder<A>, convert: (value: A) => B): Decoder<B> {
  return andThen(inner, inner[INTERNAL].expected, (value, node) =>
    guarded(
      () => succeed(convert(value)),
      () =>
        invalidValue(
          node,
          'a value that the profile can convert',
          'Its type is right, but converting it failed.',
        ),
    ),
  );
}
