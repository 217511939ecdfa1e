// The part of JSON Schema that a profile can honour, and the check that a schema keeps to it.
import { fromData } from '../core/data.js';
import type { Json } from '../core/decoders/collections.js';
import { type Decoder, decoder, invalidType, invalidValue, run } from '../core/decoders/core.js';
import { AUTHORITIES, type Description } from '../core/decoders/describe.js';
import * as D from '../core/decoders/index.js';
import { ANY, type Notation } from '../core/decoders/shape.js';
import type { Failed } from '../core/diagnostics/fault.js';
import { printable } from '../core/diagnostics/format.js';
import { MAX_DEPTH } from '../core/header/limits.js';
import { findPair, type MapNode } from '../core/header/tree.js';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'] as const;

export type TypeName = (typeof TYPES)[number];

export type Subschema = Schema | boolean;

export interface Schema {
  readonly type?: TypeName | readonly TypeName[];
  readonly enum?: readonly Json[];
  readonly const?: Json;
  readonly anyOf?: readonly Subschema[];
  readonly oneOf?: readonly Subschema[];
  readonly properties?: Readonly<Record<string, Subschema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Subschema;
  readonly propertyNames?: Subschema;
  readonly items?: Subschema;
  readonly format?: string;
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly description?: string;
  readonly $comment?: string;
  readonly default?: Json;
  readonly 'x-split'?: Notation;
  readonly 'x-use-default'?: boolean;
  readonly 'x-authority'?: Description['authority'];
  readonly 'x-free-text'?: boolean;
}

type Path = readonly string[];

/** A JSON Schema has a keyword that a profile cannot honour. */
export class SchemaError extends TypeError {
  static override readonly name = 'SchemaError';
  override readonly name = 'SchemaError';
  /** From the schema's root to the keyword at fault. */
  readonly path: Path;
  readonly problem: string;

  constructor(path: Path, problem: string) {
    const pointer = ['#', ...path.map((key) => key.replaceAll('~', '~0').replaceAll('/', '~1'))].join('/');
    super(printable(`Cannot use this JSON Schema. At ${pointer}: ${problem}`));
    this.path = path;
    this.problem = problem;
  }
}

/** A schema takes two or three levels for each of a header's. The limit also stops an object that holds itself. */
const MAX_NESTING = 3 * MAX_DEPTH;

/** It takes a function because the keywords of a schema hold schemas. */
function schemaWith(keywords: () => Decoder<Schema>): Decoder<Subschema> {
  const expected = 'a schema: an object, true or false';
  return decoder<Subschema>(expected, ANY, (node) => {
    if (node.kind === 'map') return unknownFormat(node) ?? run(keywords(), node);
    const flag = run(D.boolean, node);
    return flag.ok ? flag : invalidType(node, expected);
  });
}

/** zod writes a `pattern` that says the same beside most formats. Without one, a format would go unchecked. */
function unknownFormat(schema: MapNode): Failed | undefined {
  const format = findPair(schema, 'format')?.value;
  if (!format || findPair(schema, 'pattern') || (format.kind === 'scalar' && format.value === 'uri'))
    return undefined;
  return invalidValue(format, '"uri", or have a "pattern" beside it');
}

const subschema = schemaWith(() => nested);
const typeName = D.literal(...TYPES);
const count = D.refine(D.number, (value) => Number.isInteger(value) && value >= 0, 'a whole number from 0');
const oneOrMore = <T>(item: Decoder<T>): Decoder<readonly T[]> =>
  D.refine(D.array(item), ({ length }) => length > 0, 'a list that is not empty');

const KEYWORDS = {
  type: D.union(typeName, oneOrMore(typeName)),
  enum: oneOrMore(D.json),
  const: D.json,
  anyOf: oneOrMore(subschema),
  oneOf: oneOrMore(subschema),
  properties: D.record(subschema),
  required: D.array(D.string),
  additionalProperties: subschema,
  propertyNames: subschema,
  items: subschema,
  format: D.string,
  pattern: D.refine(
    D.string,
    (source) => Boolean(new RegExp(source, 'u')),
    'a regular expression that is valid under the u flag',
  ),
  minLength: count,
  maxLength: count,
  minItems: count,
  maxItems: count,
  minimum: D.number,
  maximum: D.number,
  exclusiveMinimum: D.number,
  exclusiveMaximum: D.number,
  description: D.string,
  // The rest are annotations, which refuse nothing.
  $schema: D.string,
  $id: D.string,
  $comment: D.string,
  title: D.string,
  default: D.json,
  examples: D.json,
  deprecated: D.boolean,
  readOnly: D.boolean,
  writeOnly: D.boolean,
};
const FIELD_KEYWORDS = {
  'x-authority': D.literal(...AUTHORITIES),
  'x-free-text': D.boolean,
  'x-split': D.literal('items', 'globs'),
  'x-use-default': D.boolean,
};

const nested: Decoder<Schema> = D.exact(KEYWORDS);
const field = D.exact({ ...KEYWORDS, ...FIELD_KEYWORDS });
const header = D.exact({
  ...KEYWORDS,
  type: D.refine(
    KEYWORDS.type,
    (type) => [type].flat().includes('object'),
    '"object", since a header is a map',
  ),
  properties: D.record(schemaWith(() => field)),
});

/** Throws a `SchemaError` unless a profile can honour all of `schema`. */
export function assertHeaderSchema(schema: unknown): asserts schema is Schema {
  const { root, pathOf } = fromData(schema, MAX_NESTING);
  const result = root.ok ? run(header, root.value) : root;
  if (result.ok) return;

  const [fault] = result.faults;
  const { code, expected } = fault;
  const path = pathOf(fault).map(String);
  if (code !== 'unknown-field') throw errorAt(path, `must be ${expected}`);
  const isMisplaced = Object.hasOwn(FIELD_KEYWORDS, path.at(-1) ?? '');
  throw errorAt(
    path,
    isMisplaced ? 'has a meaning only on a top-level property' : 'is not a supported keyword',
  );
}

function errorAt(path: Path, problem: string): SchemaError {
  return new SchemaError(path, `${path.length === 0 ? 'the schema' : `"${path.at(-1)}"`} ${problem}`);
}
