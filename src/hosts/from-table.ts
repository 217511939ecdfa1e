// Turns a host's generated types into decoders. Only what the keys mean is written by hand.
import { type Decoder, decoder, INTERNAL, invalidType, run, withMeaning } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Meaning } from '../core/decoders/meaning.js';
import { buildProfile, type Profile } from '../core/decoders/profile.js';
import { oneOf } from '../core/decoders/scalars.js';
import { ANY, anyOf, NULL } from '../core/decoders/shape.js';
import type { Fields } from '../core/decoders/struct.js';
import { unionOf } from '../core/decoders/union.js';
import { type Fault, faultsOf, succeed } from '../core/diagnostics/fault.js';
import { groupBy } from '../core/group-by.js';
import type { Node } from '../core/header/tree.js';
import { boundedNumber, boundedString, withKeysLike, withOthers } from './bounds.js';
import type { Struct, Table, Type } from './table.js';

/** What a key means, or a function that wraps or replaces its generated decoder. */
export type Overlay = Meaning | ((generated: Decoder<unknown>) => Decoder<unknown>);

/**
 * Overlays by dotted path, such as `permissions.deny`. `*` stands for each item of a list or entry of a map, and one
 * key may hold several paths with blanks between them. A key of the file that has no overlay is for review in the gate.
 */
export type Meanings = Readonly<Record<string, Overlay>>;

export interface Generated {
  /** Refuses what the host refuses. */
  readonly decoder: Decoder<unknown>;
  /** The same for a whole file, whose type must have keys. */
  readonly profile: Profile<Record<string, unknown>>;
  /** The wrong values that the host forgives. It ignores each of them, and loads the rest. */
  readonly ignoredValues: (node: Node) => Fault[];
}

interface Definition {
  /** The profile's name. */
  readonly name: string;
  readonly table: Table;
  /** A key of the table's `types`. */
  readonly type: string;
  readonly meanings?: Meanings;
}

/** Nothing is built until it is used, so a run pays only for the kinds of file that it meets. */
export function fromTable({ name, table, type, meanings = {} }: Definition): Generated {
  const build = <T>(forgives: boolean, make: (builder: Builder) => T): (() => T) =>
    once(() => {
      const listed = Object.entries(meanings).flatMap(([paths, overlay]) =>
        (paths.match(/\S+/g) ?? []).map((path) => ({ path, overlay })),
      );
      const builder = {
        table,
        forgives,
        overlays: groupBy(listed, ({ path }) => path),
        seen: new Set<string>(),
      };
      const made = make(builder);
      const strays = [...builder.overlays.keys()].filter((path) => !builder.seen.has(path));
      if (strays.length > 0) throw new TypeError(`The table of ${name} lacks ${strays.join(', ')}`);
      return made;
    });
  const lenient = build(true, (builder) => decoderAt(builder, `#${type}`, ''));
  const strict = build(false, (builder) => decoderAt(builder, `#${type}`, ''));
  const profile = build(true, (builder) => {
    const root = resolve(table, `#${type}`);
    if (typeof root === 'string' || !('keys' in root)) throw new TypeError(`${type} has no keys`);
    const rest = root.rest === undefined ? undefined : decoderAt(builder, root.rest, '*');
    const fields = fieldsOf(builder, root, '');
    return buildProfile<Record<string, unknown>>({ name, fields, rest, closed: root.closed ?? false }, []);
  });
  return {
    decoder: {
      get [INTERNAL]() {
        return lenient()[INTERNAL];
      },
    },
    profile: {
      name,
      get '~standard'() {
        return profile()['~standard'];
      },
      get [INTERNAL]() {
        return profile()[INTERNAL];
      },
    },
    ignoredValues: (node) => {
      const refused = new Set(faultsOf(run(lenient(), node)).map(({ at }) => at));
      return faultsOf(run(strict(), node)).filter(({ at }) => !refused.has(at));
    },
  };
}

interface Builder {
  readonly table: Table;
  /** Whether to take a wrong value where the host does. */
  readonly forgives: boolean;
  readonly overlays: ReadonlyMap<string, readonly { readonly overlay: Overlay }[]>;
  /** The paths that were built. An overlay for any other is a slip, or names a key that the host has dropped. */
  readonly seen: Set<string>;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

function resolve(table: Table, type: Type): Type {
  if (typeof type !== 'string' || !type.startsWith('#')) return type;
  const named = table.types[type.slice(1)];
  if (named === undefined) throw new TypeError(`The table has no type ${type}`);
  return resolve(table, named);
}

function decoderAt(builder: Builder, written: Type, path: string): Decoder<unknown> {
  builder.seen.add(path);
  const type = resolve(builder.table, written);
  const isForgiving = typeof type !== 'string' && 'forgiving' in type;
  const overlaid = (builder.overlays.get(path) ?? []).reduce<Decoder<unknown>>(
    (inner, { overlay }) => (typeof overlay === 'function' ? overlay(inner) : withMeaning(inner, overlay)),
    plainDecoder(builder, isForgiving ? type.forgiving : type, path),
  );
  return isForgiving && builder.forgives ? forgiving(overlaid, path.endsWith('*')) : overlaid;
}

const SIMPLE: Readonly<Record<string, Decoder<unknown>>> = {
  string: D.string,
  number: D.number,
  integer: D.integer,
  boolean: D.boolean,
  any: D.json,
  null: decoder('null', NULL, (node) =>
    node.kind === 'scalar' && node.value === null ? succeed(null) : invalidType(node, 'null'),
  ),
};

function plainDecoder(builder: Builder, written: Type, path: string): Decoder<unknown> {
  const type = resolve(builder.table, written);
  if (typeof type === 'string') {
    const simple = SIMPLE[type];
    if (!simple) throw new TypeError(`The table has an unknown type at ${path}`);
    return simple;
  }
  const each = (inner: Type): Decoder<unknown> => decoderAt(builder, inner, below(path, '*'));
  if ('string' in type) return boundedString(type.string);
  if ('number' in type) return boundedNumber(type.number);
  if ('values' in type) return asOf(builder.table.version, oneOf(type.values));
  if ('anyOf' in type) return unionOf(type.anyOf.map((member) => plainDecoder(builder, member, path)));
  if ('forgiving' in type) return plainDecoder(builder, type.forgiving, path);
  if ('record' in type) return withKeysLike(type.keyPattern, D.record(each(type.record)));
  if ('list' in type) {
    const list = D.map(D.array(each(type.list)), (items) => items.filter((item) => item !== undefined));
    return type.minItems ? D.refine(list, (items) => items.length > 0, 'a list that is not empty') : list;
  }
  const fields = fieldsOf(builder, type, path);
  if (type.closed) return D.exact(fields);
  return type.rest === undefined ? D.struct(fields) : withOthers(fields, each(type.rest));
}

function fieldsOf(builder: Builder, { keys, required = [] }: Struct, path: string): Fields {
  return Object.fromEntries(
    Object.entries(keys).map(([key, type]) => {
      const field = decoderAt(builder, type, below(path, key));
      return [key, required.includes(key) ? D.required(field) : field];
    }),
  );
}

function below(path: string, key: string): string {
  return path === '' ? key : `${path}.${key}`;
}

/** A newer host may take more values, so a message that lists them names the version that it speaks of. */
function asOf(version: string, literal: Decoder<unknown>): Decoder<unknown> {
  const expected = `${literal[INTERNAL].expected} (as of version ${version})`;
  return decoder(expected, literal[INTERNAL].shape, (node) => {
    const result = run(literal, node);
    return result.ok ? result : { ok: false, faults: [{ ...result.faults[0], expected }] };
  });
}

/** A wrong value grants and restricts nothing, so it counts as absent. If we cannot rank it, the gate still sees it. */
function forgiving(inner: Decoder<unknown>, isItem: boolean): Decoder<unknown> {
  const { shape, meaning } = inner[INTERNAL];
  const isDropped = isItem || meaning.authority !== undefined;
  const lenient = decoder(
    inner[INTERNAL].expected,
    shape.kind === 'struct' ? shape : anyOf(shape, ANY),
    (node) => {
      const result = run(inner, node);
      if (result.ok) return result;
      return isDropped ? succeed(undefined) : run(D.json, node);
    },
  );
  return withMeaning(lenient, meaning);
}
