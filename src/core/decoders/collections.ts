import { type Result, succeed } from '../diagnostics/fault.js';
import type { Node, Pair } from '../header/tree.js';
import { all, type Decoder, decoder, invalidType, run, shapeOf, type Written } from './core.js';
import { number } from './scalars.js';
import { ANY } from './shape.js';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** A YAML sequence whose items `item` accepts. */
export function array<T, W = unknown>(item: Decoder<T, W>): Decoder<readonly T[], readonly Written<T, W>[]>;
export function array<T>(item: Decoder<T>): Decoder<readonly T[]> {
  return decoder('a list', { kind: 'list', item: shapeOf(item) }, (node) =>
    node.kind === 'list' ? all(node.items.map((child) => run(item, child))) : invalidType(node, 'a list'),
  );
}

/** A map with any keys, whose values `value` accepts. */
export function record<T, W = unknown>(
  value: Decoder<T, W>,
): Decoder<Readonly<Record<string, T>>, Readonly<Record<string, Written<T, W>>>>;
export function record<T>(value: Decoder<T>): Decoder<Readonly<Record<string, T>>> {
  return decoder('a map', { kind: 'record', value: shapeOf(value) }, (node) =>
    node.kind === 'map' ? entries(node.pairs, value) : notAMap(node),
  );
}

/** Any value that JSON can hold, which leaves out only NaN and the infinities. */
export const json: Decoder<Json> = decoder('a JSON value', ANY, (node): Result<Json> => {
  if (node.kind === 'list') return run(jsonList, node);
  if (node.kind === 'map') return run(jsonMap, node);
  return typeof node.value === 'number' ? run(number, node) : succeed(node.value);
});
const jsonList = array(json);
const jsonMap = record(json);

const flatValue = decoder<string | number | boolean>('a string, number or boolean', ANY, (node) =>
  node.kind === 'scalar' && (typeof node.value === 'string' || typeof node.value === 'boolean')
    ? succeed(node.value)
    : run(number, node),
);

/** A map. Its strings, finite numbers and booleans are kept; nested and null entries are dropped. */
export const scalars: Decoder<Readonly<Record<string, string | number | boolean>>> = decoder(
  'a map',
  { kind: 'record', value: ANY },
  (node) => {
    if (node.kind !== 'map') return notAMap(node);
    const flat = node.pairs.filter(({ value }) => value.kind === 'scalar' && value.value !== null);
    return entries(flat, flatValue);
  },
);

export function notAMap(node: Node): Result<never> {
  return invalidType(node, 'a map', 'Write "key: value" entries on indented lines below the key.');
}

function entries<T>(pairs: readonly Pair[], reader: Decoder<T>): Result<Record<string, T>> {
  const decoded = all(
    pairs.map(({ key, value }): Result<[string, T]> => {
      const result = run(reader, value);
      return result.ok ? succeed([key, result.value]) : result;
    }),
  );
  // Unlike assignment, `fromEntries` makes `__proto__` an own key.
  return decoded.ok ? succeed(Object.fromEntries(decoded.value)) : decoded;
}
