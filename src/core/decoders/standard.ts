import { isNonEmpty } from '../diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../diagnostics/locate.js';
import { childOf, type Node } from '../header/tree.js';
import { dropPromise, guarded, PROMISE_HINT } from './callback.js';
import { type Json, json } from './collections.js';
import { type Decoder, decoder, invalidValue, run } from './core.js';
import { ANY } from './shape.js';

/** The part of Standard Schema 1 that is used here. */
export interface StandardSchema<T, Input = unknown> {
  readonly '~standard': {
    readonly version: 1;
    readonly validate: (value: unknown) => Outcome<T> | Promise<Outcome<T>>;
    readonly types?: { readonly input: Input } | undefined;
  };
}

type Outcome<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** Its `message` may quote the value, so it is never read. */
interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

const EXPECTED = 'a value that the schema accepts';

/** What a synchronous Standard Schema, as of zod, valibot or ArkType, makes of the value. */
export function standard<T, W = unknown>(schema: StandardSchema<T, W>): Decoder<T, W>;
export function standard<T>(schema: StandardSchema<T>): Decoder<T> {
  if (schema?.['~standard']?.version !== 1) {
    throw new TypeError('D.standard takes a Standard Schema of version 1');
  }

  function validate(input: Json, node: Node): Result<T> {
    const outcome = schema['~standard'].validate(input);
    if (dropPromise(outcome)) return invalidValue(node, EXPECTED, PROMISE_HINT);
    if (!outcome.issues) return succeed(outcome.value);
    const faults = toFaults([...outcome.issues].slice(0, MAX_DIAGNOSTICS), node);
    return isNonEmpty(faults) ? { ok: false, faults } : invalidValue(node, EXPECTED);
  }

  return decoder(EXPECTED, ANY, (node) => {
    const input = run(json, node);
    if (!input.ok) return input;
    return guarded(
      () => validate(input.value, node),
      () => invalidValue(node, EXPECTED),
    );
  });
}

function toFaults(issues: readonly Issue[], root: Node): Fault[] {
  const written = textsOf(root).join('\n').toLowerCase();
  const faults = issues.map((issue) => place(issue, root, written));
  // Without their messages, two issues at one place read the same.
  return faults.filter(
    (fault, index) =>
      index === faults.findIndex(({ at, expected }) => at === fault.at && expected === fault.expected),
  );
}

function textsOf(node: Node): string[] {
  if (node.kind === 'scalar') return [node.text];
  return node.kind === 'list'
    ? node.items.flatMap(textsOf)
    : node.pairs.flatMap(({ key, value }) => [key, ...textsOf(value)]);
}

/** Follows the issue's path as far as the file has it. */
function place({ path = [] }: Issue, root: Node, written: string): Fault {
  let at = root;
  for (const segment of path) {
    const key = String(typeof segment === 'object' ? segment.key : segment);
    const child = childOf(at, key);
    if (!child && at.kind === 'map') {
      // A schema may build a path from the values that it was given, and those are the file's text.
      const expected = written.includes(key.toLowerCase())
        ? 'a key that the schema requires'
        : `the key "${key}"`;
      return { code: 'missing-field', at, expected };
    }
    if (!child) break;
    at = child;
  }
  return { code: 'invalid-value', at, expected: EXPECTED };
}
