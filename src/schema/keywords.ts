// The part of JSON Schema that a profile can honour, and the check that a schema keeps to it.
import type { Json } from '../core/decoders/collections.js';
import { type Decoder, decoder, invalidType, run } from '../core/decoders/core.js';
import { AUTHORITIES, type Description } from '../core/decoders/describe.js';
import * as D from '../core/decoders/index.js';
import { ANY } from '../core/decoders/shape.js';
import { FILE_START, type Span } from '../core/diagnostics/fault.js';
import { printable } from '../core/diagnostics/format.js';
import { MAX_DEPTH } from '../core/header/limits.js';
import type { Node } from '../core/header/tree.js';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'] as const;

export type TypeName = (typeof TYPES)[number];

export type Subschema = Schema | boolean;

export interface Schema {
  readonly type?: TypeName | readonly TypeName[];
  readonly enum?: readonly Json[];
  readonly const?: Json;
  readonly anyOf?: readonly Subschema[];
  readonly properties?: Readonly<Record<string, Subschema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Subschema;
  readonly propertyNames?: Subschema;
  readonly items?: Subschema;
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
  readonly 'x-authority'?: Description['authority'];
  readonly 'x-free-text'?: boolean;
}

type Path = readonly string[];

export class SchemaError extends TypeError {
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
    if (node.kind === 'map') return run(keywords(), node);
    const flag = run(D.boolean, node);
    return flag.ok ? flag : invalidType(node, expected);
  });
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
  properties: D.record(subschema),
  required: D.array(D.string),
  additionalProperties: subschema,
  propertyNames: subschema,
  items: subschema,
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
  // The rest are annotations that change nothing here.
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
const FIELD_KEYWORDS = { 'x-authority': D.literal(...AUTHORITIES), 'x-free-text': D.boolean };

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
  const paths = new Map<Span | undefined, Path>();
  const result = run(header, toNode(schema, [], paths));
  if (result.ok) return;

  const [{ code, at, expected }] = result.faults;
  const path = paths.get(at) ?? [];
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

/** Copies a value into the tree that decoders read. It has no text to point at, so `paths` tells where each node is. */
function toNode(value: unknown, path: Path, paths: Map<Span | undefined, Path>): Node {
  if (path.length > MAX_NESTING) throw errorAt(path, `is nested more than ${MAX_NESTING} levels deep`);
  const placed = <T extends Span>(node: T, at = path): T => {
    paths.set(node, at);
    return node;
  };
  if (value === null || typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
    return placed({ ...FILE_START, kind: 'scalar', value, text: String(value), plain: false });
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, index) => toNode(item, [...path, `${index}`], paths));
    return placed({ ...FILE_START, kind: 'list', items, flowText: undefined });
  }
  // A zod schema or a `Map` would otherwise pass for a schema with no keywords.
  if (typeof value !== 'object' || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) !== null)
    throw errorAt(path, 'must be plain JSON');
  const pairs = Object.entries(value).map(([key, child]) => ({
    key,
    keyAt: placed({ ...FILE_START }, [...path, key]),
    value: toNode(child, [...path, key], paths),
  }));
  return placed({ ...FILE_START, kind: 'map', pairs, flow: true });
}
