import { copyOfData } from '../data.js';
import { isNonEmpty } from '../diagnostics/diagnostic.js';
import { type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
import { indentHint } from '../header/hints.js';
import type { MapNode, Node } from '../header/tree.js';
import { notAMap } from './collections.js';
import { type Decoder, decoder, INTERNAL, type TypeOf, type WrittenOf } from './core.js';
import { inheritable, overlaid } from './meaning.js';

/** A key that must be present. It is not a decoder, because wrapping a decoder would lose the requirement. */
export interface RequiredField<T, W = unknown> {
  readonly required: Decoder<T, W>;
}

/** A decoder that gives a value for an absent key too. */
export interface Defaulted<T, W = unknown> {
  readonly [INTERNAL]: Decoder<T, W>[typeof INTERNAL] & { readonly absent: (map: Node) => Result<T> };
}

export type Fields = Readonly<Record<string, Decoder<unknown> | RequiredField<unknown>>>;

export type Flatten<T> = { [K in keyof T]: T[K] } & {};

type DecoderOf<F> = F extends RequiredField<unknown> ? F['required'] : F;

type AlwaysThere = RequiredField<unknown> | Defaulted<unknown>;

export type StructOf<F extends Fields> = Flatten<
  { -readonly [K in keyof F as F[K] extends AlwaysThere ? K : never]: TypeOf<DecoderOf<F[K]>> } & {
    -readonly [K in keyof F as F[K] extends AlwaysThere ? never : K]?: Exclude<TypeOf<F[K]>, undefined>;
  }
>;

/** What stands in the file for these fields. */
export type WrittenStruct<F extends Fields> = Flatten<
  { [K in keyof F as F[K] extends RequiredField<unknown> ? K : never]: WrittenOf<DecoderOf<F[K]>> } & {
    [K in keyof F as F[K] extends RequiredField<unknown> ? never : K]?: WrittenOf<F[K]> | undefined;
  }
>;

export type Field = Decoder<unknown>[typeof INTERNAL] & { readonly required: boolean };
export type FieldTable = ReadonlyMap<string, Field>;

export interface FieldOutcome {
  /** The fields that decoded. It is complete only if there is no fault. */
  readonly values: Record<string, unknown>;
  readonly faults: Fault[];
  readonly failedKeys: string[];
}

/** Makes a key of a struct or a profile required. */
export function required<T, W = unknown>(inner: Decoder<T, W>): RequiredField<T, W> {
  return { required: inner };
}

/** Gives `value` for an absent key. A key that is there must still be valid. */
export function withDefault<T, W = unknown>(
  inner: Decoder<T, W>,
  value: NoInfer<Exclude<T, undefined>>,
): Defaulted<Exclude<T, undefined>, W>;
export function withDefault(inner: Decoder<unknown>, value: unknown): Defaulted<unknown> {
  if (!inner[INTERNAL]) throw new TypeError('D.withDefault takes a decoder from D, and no required field');
  if (value === undefined) throw new TypeError('D.withDefault needs a value');
  // Each result gets its own copy, so that a caller who changes one file's metadata changes no other's.
  const absent = (): Result<unknown> => succeed(copyOfData(value));
  const run = (node: Node): Result<unknown> => {
    const result = inner[INTERNAL].run(node);
    return result.ok && result.value === undefined ? absent() : result;
  };
  return { [INTERNAL]: { ...inner[INTERNAL], run, absent } };
}

/** A map. The given keys are validated, and the others ignored. */
export function struct<F extends Fields>(fields: F): Decoder<StructOf<F>, WrittenStruct<F>>;
export function struct<F extends Fields>(fields: F): Decoder<StructOf<F>> {
  return mapOf(toFieldTable(fields), false);
}

/** A map with no keys but the given ones. */
export function exact<F extends Fields>(fields: F): Decoder<StructOf<F>, WrittenStruct<F>>;
export function exact<F extends Fields>(fields: F): Decoder<StructOf<F>> {
  return mapOf(toFieldTable(fields), true);
}

function mapOf<T>(fields: FieldTable, closed: boolean): Decoder<T> {
  return decoder('a map', { kind: 'struct', fields, closed }, (node) =>
    node.kind === 'map' ? complete(decodeFields(fields, node, closed)) : notAMap(node),
  );
}

/** A key that replaces one of `base` keeps its place and its meaning. */
export function toFieldTable(fields: Fields, base: FieldTable = new Map()): FieldTable {
  return new Map([
    ...base,
    ...Object.entries(fields).map(([key, field]): [string, Field] => {
      const isRequired = 'required' in field;
      const internals = (isRequired ? field.required : field)[INTERNAL];
      if (!internals) throw new TypeError(`The field ${key} is not a decoder from D`);
      const meaning = overlaid(inheritable(base.get(key)?.meaning ?? {}), internals.meaning);
      return [key, { ...internals, meaning, required: isRequired }];
    }),
  ]);
}

/** Visits the pairs in source order. `rest` decodes the keys that are not in the table. */
export function decodeFields(
  table: FieldTable,
  node: MapNode,
  closed: boolean,
  rest?: Decoder<unknown>,
): FieldOutcome {
  let values: Record<string, unknown> = {};
  const faults: Fault[] = closed ? findUnknownKeys(table, node) : [];
  const failedKeys: string[] = [];

  const keep = (key: string, result: Result<unknown>, hint?: string): void => {
    if (!result.ok) {
      failedKeys.push(key);
      for (const fault of result.faults) {
        const hinted = hint ? { ...fault, hint } : fault;
        // A key that is not in the table is the file's own text, which no diagnostic may hold.
        faults.push(table.has(key) ? under(key, hinted) : hinted);
      }
    } else if (result.value !== undefined) {
      // Assigning to `__proto__` would set the prototype, and assigning to `toString` throws if that is frozen.
      if (key in values) values = { ...values, [key]: result.value };
      else values[key] = result.value;
    }
  };

  node.pairs.forEach(({ key, value }, index) => {
    const result = (table.get(key) ?? rest?.[INTERNAL])?.run(value);
    if (!result) return;
    // A line that starts with a no-break space only looks indented. YAML reads it as the next key, and leaves this one empty.
    const isLeftEmpty = !result.ok && value.start === value.end;
    keep(key, result, isLeftEmpty ? indentHint(node.pairs[index + 1]?.key ?? '') : undefined);
  });

  for (const [key, { required, absent, expected }] of neverAbsentIn(table)) {
    if (Object.hasOwn(values, key) || failedKeys.includes(key)) continue;
    const hint = 'This key is required. Add it.';
    keep(key, absent && !required ? absent(node) : fail({ code: 'missing-field', at: node, expected, hint }));
  }
  return { values, faults, failedKeys };
}

const neverAbsent = new WeakMap<FieldTable, readonly [string, Field][]>();

/** The keys that are required or have a default. Most tables are long and have few. */
function neverAbsentIn(table: FieldTable): readonly [string, Field][] {
  const known = neverAbsent.get(table);
  if (known) return known;
  const fields = [...table].filter(([, { required, absent }]) => required || absent);
  neverAbsent.set(table, fields);
  return fields;
}

export function findUnknownKeys(table: FieldTable, { pairs }: MapNode): Fault[] {
  const unknown = pairs.filter(({ key }) => !table.has(key));
  if (unknown.length === 0) return [];
  const expected = table.size === 0 ? 'no keys' : `only the keys ${[...table.keys()].join(', ')}`;
  const hint = table.has('metadata')
    ? 'Move the entry under "metadata", or remove it.'
    : 'Check the spelling, or remove the entry.';
  return unknown.map(({ keyAt }) => ({ code: 'unknown-field', at: keyAt, expected, hint }));
}

/** The one place where decoded fields take the type that was inferred from their table. */
export function complete<T>({ values, faults }: Omit<FieldOutcome, 'failedKeys'>): Result<T> {
  return isNonEmpty(faults) ? { ok: false, faults } : succeed(values as T);
}

function under(key: string, fault: Fault): Fault {
  return { ...fault, field: fault.field === undefined ? key : `${key}.${fault.field}` };
}
