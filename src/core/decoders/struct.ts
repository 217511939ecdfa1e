import { isNonEmpty } from '../diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../diagnostics/fault.js';
import { indentHint } from '../header/hints.js';
import type { MapNode } from '../header/tree.js';
import { notAMap } from './collections.js';
import { type Decoder, decoder, INTERNAL, type TypeOf } from './core.js';
import { inheritable } from './meaning.js';

/** A key that must be present. It is not a decoder, because wrapping a decoder would lose the requirement. */
export interface RequiredField<T> {
  readonly required: Decoder<T>;
}

export type Fields = Readonly<Record<string, Decoder<unknown> | RequiredField<unknown>>>;

export type Flatten<T> = { [K in keyof T]: T[K] } & {};

export type StructOf<F extends Fields> = Flatten<
  {
    -readonly [K in keyof F as F[K] extends RequiredField<unknown> ? K : never]: F[K] extends RequiredField<
      infer T
    >
      ? T
      : never;
  } & {
    -readonly [K in keyof F as F[K] extends RequiredField<unknown> ? never : K]?: Exclude<
      TypeOf<F[K]>,
      undefined
    >;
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
export function required<T>(inner: Decoder<T>): RequiredField<T> {
  return { required: inner };
}

/** A map. The given keys are validated, and the others ignored. */
export function struct<F extends Fields>(fields: F): Decoder<StructOf<F>> {
  return mapOf(toFieldTable(fields), false);
}

/** A map with no keys but the given ones. */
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
      const meaning = { ...inheritable(base.get(key)?.meaning ?? {}), ...internals.meaning };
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

  node.pairs.forEach(({ key, value }, index) => {
    const field = table.get(key);
    const result = (field ?? rest?.[INTERNAL])?.run(value);
    if (result?.ok === false) {
      failedKeys.push(key);
      // A line that starts with a no-break space only looks indented. YAML reads it as the next key, and leaves this one empty.
      const hint = value.start === value.end ? indentHint(node.pairs[index + 1]?.key ?? '') : undefined;
      const hinted = result.faults.map((fault) => (hint ? { ...fault, hint } : fault));
      // A key that is not in the table is the file's own text, which no diagnostic may hold.
      for (const fault of hinted) faults.push(field ? under(key, fault) : fault);
    } else if (result?.value !== undefined) {
      // Assigning to `__proto__` would set the prototype, and assigning to `toString` throws if that is frozen.
      if (key in values) values = { ...values, [key]: result.value };
      else values[key] = result.value;
    }
  });

  table.forEach((field, key) => {
    if (!field.required || Object.hasOwn(values, key) || failedKeys.includes(key)) return;
    failedKeys.push(key);
    const hint = 'This key is required. Add it.';
    faults.push({ code: 'missing-field', at: node, field: key, expected: field.expected, hint });
  });
  return { values, faults, failedKeys };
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
export function complete<T>({ values, faults }: FieldOutcome): Result<T> {
  return isNonEmpty(faults) ? { ok: false, faults } : succeed(values as T);
}

function under(key: string, fault: Fault): Fault {
  return { ...fault, field: fault.field === undefined ? key : `${key}.${fault.field}` };
}
