import { isNonEmpty } from '../diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../diagnostics/fault.js';
import { indentHint } from '../header/hints.js';
import type { MapNode } from '../header/tree.js';
import { notAMap } from './collections.js';
import { type Decoder, decoder, INTERNAL, type TypeOf } from './core.js';

/** A key that must be present. It is no decoder, so that wrapping it cannot lose the requirement. */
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
  const table = toFieldTable(fields);
  return decoder('a map', (node) =>
    node.kind === 'map' ? complete(decodeFields(table, node)) : notAMap(node),
  );
}

export function toFieldTable(fields: Fields): FieldTable {
  return new Map(
    Object.entries(fields).map(([key, field]): [string, Field] => {
      const isRequired = 'required' in field;
      const internals = (isRequired ? field.required : field)[INTERNAL];
      if (!internals) throw new TypeError(`The field ${key} is not a decoder from D`);
      return [key, { ...internals, required: isRequired }];
    }),
  );
}

/** Visits the pairs in source order. */
export function decodeFields(table: FieldTable, node: MapNode): FieldOutcome {
  const entries: [string, unknown][] = [];
  const faults: Fault[] = [];
  const failedKeys: string[] = [];

  node.pairs.forEach(({ key, value }, index) => {
    const result = table.get(key)?.run(value);
    if (result?.ok === false) {
      failedKeys.push(key);
      // A line that only looks indented is the next key, and leaves this one empty.
      const hint = value.start === value.end ? indentHint(node.pairs[index + 1]?.key ?? '') : undefined;
      faults.push(...result.faults.map((fault) => under(key, hint ? { ...fault, hint } : fault)));
    } else if (result?.value !== undefined) {
      entries.push([key, result.value]);
    }
  });
  const values = Object.fromEntries(entries);

  table.forEach((field, key) => {
    if (!field.required || Object.hasOwn(values, key) || failedKeys.includes(key)) return;
    failedKeys.push(key);
    const hint = 'This key is required. Add it.';
    faults.push({ code: 'missing-field', at: node, field: key, expected: field.expected, hint });
  });
  return { values, faults, failedKeys };
}

/** The one place where decoded fields take the type that was inferred from their table. */
export function complete<T>({ values, faults }: FieldOutcome): Result<T> {
  return isNonEmpty(faults) ? { ok: false, faults } : succeed(values as T);
}

function under(key: string, fault: Fault): Fault {
  return { ...fault, field: fault.field === undefined ? key : `${key}.${fault.field}` };
}
