// Turns a host's generated types into decoders. Only what the keys mean is written by hand.
import {
  type Decoder,
  decoder,
  INTERNAL,
  mapFaults,
  run,
  shapeOf,
  withMeaning,
} from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Meaning } from '../core/decoders/meaning.js';
import { buildProfile, type Profile } from '../core/decoders/profile.js';
import { oneOf } from '../core/decoders/scalars.js';
import { ANY, anyOf } from '../core/decoders/shape.js';
import type { Fields } from '../core/decoders/struct.js';
import { unionOf } from '../core/decoders/union.js';
import { type Fault, faultsOf } from '../core/diagnostics/fault.js';
import { groupBy } from '../core/group-by.js';
import { childOf, type Node } from '../core/header/tree.js';
import { boundedNumber, boundedString, filled, withKeysLike, withOthers } from './bounds.js';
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
  /** A profile with more keys, which the host ignores. A key that both have keeps its meaning from there. */
  readonly extends?: Profile<unknown>;
}

/** Nothing is built until it is used, so a run pays only for the kinds of file that it meets. */
export function fromTable({ name, table, type, meanings = {}, extends: base }: Definition): Generated {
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
    return buildProfile<Record<string, unknown>>(
      { name, extends: base, fields, rest, closed: root.closed ?? false },
      [],
    );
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
  return isForgiving && builder.forgives ? forgiving(overlaid) : overlaid;
}

const SIMPLE: Readonly<Record<string, Decoder<unknown>>> = {
  string: D.string,
  number: D.number,
  integer: D.integer,
  boolean: D.boolean,
  any: D.json,
  null: D.literal(null),
  nonEmptyString: D.nonEmptyString,
  url: D.refine(D.string, (text) => URL.canParse(text), 'a URL'),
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
  if ('anyOf' in type) return choiceOf(builder, type.anyOf, path);
  if ('forgiving' in type) return plainDecoder(builder, type.forgiving, path);
  if ('record' in type)
    return filled(type.minItems, withKeysLike(type.keyPattern, D.record(each(type.record))));
  if ('list' in type) return filled(type.minItems, D.array(each(type.list)));
  const fields = fieldsOf(builder, type, path);
  if (type.closed) return closedAsOf(builder.table.version, D.exact(fields));
  // A key that the table lacks is kept, so that the gate sees it change.
  return withOthers(fields, type.rest === undefined ? D.json : each(type.rest));
}

function choiceOf(builder: Builder, written: readonly Type[], path: string): Decoder<unknown> {
  const types = written.map((member) => resolve(builder.table, member)).filter((type) => type !== 'null');
  const members = types.map((type) => ({ type, decoder: plainDecoder(builder, type, path) }));
  const decoders = members.map((member) => member.decoder);
  const either = decoders.length === 1 && decoders[0] ? decoders[0] : unionOf(decoders);
  const choice = byTag(builder.table.version, members, either);
  return types.length < written.length ? D.nullable(choice) : choice;
}

/** Where each map in a choice has its own value under one key, such as `type`, that value says which one was meant. */
function byTag(
  version: string,
  members: readonly { readonly type: Type; readonly decoder: Decoder<unknown> }[],
  either: Decoder<unknown>,
): Decoder<unknown> {
  const maps = members.flatMap(({ type, decoder }) =>
    typeof type !== 'string' && ('keys' in type || 'record' in type)
      ? { keys: 'keys' in type ? type.keys : {}, decoder }
      : [],
  );
  const valuesOf = (type: Type | undefined) =>
    typeof type === 'object' && 'values' in type ? type.values : [];
  const key = Object.keys(maps[0]?.keys ?? {}).find((each) =>
    maps.every(({ keys }) => valuesOf(keys[each]).length > 0),
  );
  if (key === undefined || maps.length < 2) return either;
  const tagged = maps.flatMap(({ keys, decoder }) =>
    valuesOf(keys[key]).map((value) => [value, decoder] as const),
  );
  const byValue = new Map<unknown, Decoder<unknown>>(tagged);
  if (byValue.size < tagged.length) return either;
  const tag = D.struct({ [key]: asOf(version, oneOf(tagged.map(([value]) => value))) });
  return decoder(either[INTERNAL].expected, shapeOf(either), (node) => {
    const value = node.kind === 'map' ? childOf(node, key) : undefined;
    return run(value ? (value.kind === 'scalar' && byValue.get(value.value)) || tag : either, node);
  });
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
  return decoder(expected, shapeOf(literal), (node) => {
    const result = run(literal, node);
    return result.ok ? result : mapFaults(result, (fault) => ({ ...fault, expected }));
  });
}

function closedAsOf(version: string, exact: Decoder<unknown>): Decoder<unknown> {
  const worded = (fault: Fault): Fault =>
    fault.code === 'unknown-field'
      ? { message: `As of version ${version}, this map may have ${fault.expected}.`, ...fault }
      : fault;
  return decoder('a map', shapeOf(exact), (node) => {
    const result = run(exact, node);
    return result.ok ? result : mapFaults(result, worded);
  });
}

/** A wrong value is kept as it was written, so that the gate still sees it change. */
function forgiving(inner: Decoder<unknown>): Decoder<unknown> {
  const { expected, shape, meaning } = inner[INTERNAL];
  const lenient = decoder(expected, shape.kind === 'struct' ? shape : anyOf(shape, ANY), (node) => {
    const result = run(inner, node);
    return result.ok ? result : run(D.json, node);
  });
  return withMeaning(lenient, meaning);
}
