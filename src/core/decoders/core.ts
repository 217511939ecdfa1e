import { isNonEmpty } from '../diagnostics/diagnostic.js';
import { type Failed, type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import type { Json } from './collections.js';
import { type Meaning, overlaid } from './meaning.js';
import type { Bounds, Shape } from './shape.js';

/** Not exported from the package, which is what makes decoders and profiles opaque. */
export const INTERNAL: unique symbol = Symbol('frontmatter-decoder');

/** Reads one YAML value as a `T`, or says why it cannot. Build one with `D`. `W` is what stands in the file, if that is known. */
export interface Decoder<T, W = unknown> {
  readonly [INTERNAL]: {
    /** A noun phrase for what is accepted: "a whole number". */
    readonly expected: string;
    readonly shape: Shape;
    readonly run: (node: Node) => Result<T>;
    readonly meaning: Meaning;
    /** Gives the value for a key that `map` lacks. */
    readonly absent?: ((map: Node) => Result<T>) | undefined;
    /** Only carries the type, and is never set. */
    readonly written?: W;
  };
}

/** The type that a decoder or a profile gives. */
export type TypeOf<D> = D extends { readonly [INTERNAL]: { readonly run: (node: never) => Result<infer T> } }
  ? T
  : never;

/** What stands in a file for a `T`. Where `W` is not known, that is the `T` itself, or one string for a list of them. */
export type Written<T, W = unknown> = unknown extends W ? AsItself<T> : W;

type AsItself<T> = T extends readonly string[] ? T | string : T extends Json | undefined ? T : unknown;

export type WrittenOf<D> = D extends Decoder<infer T, infer W> ? Written<T, W> : never;

export function decoder<T>(expected: string, shape: Shape, run: (node: Node) => Result<T>): Decoder<T> {
  return { [INTERNAL]: { expected, shape, run, meaning: {} } };
}

export function run<T>(reader: Decoder<T>, node: Node): Result<T> {
  return reader[INTERNAL].run(node);
}

export function shapeOf(reader: Decoder<unknown>): Shape {
  return reader[INTERNAL].shape;
}

export function withMeaning<T, W>(inner: Decoder<T, W>, meaning: Meaning): Decoder<T, W> {
  return { [INTERNAL]: { ...inner[INTERNAL], meaning: overlaid(inner[INTERNAL].meaning, meaning) } };
}

/** Records in the shape what a refinement of a string or a number already enforces. */
export function withBounds<T>(inner: Decoder<T>, bounds: Bounds): Decoder<T> {
  return { [INTERNAL]: { ...inner[INTERNAL], shape: { ...shapeOf(inner), ...bounds } } };
}

/** Gives all of the values, or else the faults of every result that failed. */
export function all<T>(results: readonly Result<T>[]): Result<T[]> {
  const values: T[] = [];
  const faults: Fault[] = [];
  for (const result of results) {
    if (result.ok) values.push(result.value);
    // Spreading a JSON file's many faults into one call would overflow the stack.
    else for (const fault of result.faults) faults.push(fault);
  }
  return isNonEmpty(faults) ? { ok: false, faults } : succeed(values);
}

export function mapFaults({ faults: [first, ...rest] }: Failed, change: (fault: Fault) => Fault): Failed {
  return { ok: false, faults: [change(first), ...rest.map(change)] };
}

export function invalidType(node: Node, expected: string, hint?: string): Failed {
  return fail({ code: 'invalid-type', at: node, expected, hint: emptyValueHint(node) ?? hint });
}

export function invalidValue(node: Node, expected: string, hint?: string): Failed {
  return fail({ code: 'invalid-value', at: node, expected, hint });
}

function emptyValueHint(node: Node): string | undefined {
  if (node.kind === 'scalar' && node.isCommentedOut)
    return 'YAML reads everything from the # on as a comment. If it is the value, put it in quotes.';
  return node.start === node.end ? 'The value is missing. Write one, or remove the entry.' : undefined;
}
