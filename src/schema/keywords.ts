// The part of JSON Schema that a profile can honour, and the check that a schema keeps to it.
import type { Json } from '../core/decoders/collections.js';
import { AUTHORITIES, type Description } from '../core/decoders/describe.js';
import { printable } from '../core/diagnostics/format.js';
import { MAX_DEPTH } from '../core/header/limits.js';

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

/** Annotations that change nothing here. */
type Inert =
  '$schema' | '$id' | '$comment' | 'title' | 'default' | 'examples' | 'deprecated' | 'readOnly' | 'writeOnly';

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

type Syntax = readonly [expected: string, holds: (value: unknown) => boolean];

const TEXT: Syntax = ['a string', (value) => typeof value === 'string'];
const FLAG: Syntax = ['true or false', (value) => typeof value === 'boolean'];
const BOUND: Syntax = ['a number', (value) => Number.isFinite(value)];
const COUNT: Syntax = ['a whole number from 0', (value) => Number.isInteger(value) && Number(value) >= 0];
const VALUE: Syntax = ['a JSON value', (value) => isJson(value)];
const SUBSCHEMA: Syntax = ['one schema', (value) => typeof value === 'boolean' || isObject(value)];

const KEYWORDS: Readonly<Record<keyof Schema | Inert, Syntax>> = {
  type: [
    'the name of a JSON type, or a list of them',
    (value) => isFilledList([value].flat(), (name) => isOneOf(TYPES, name)),
  ],
  enum: ['a list of one or more JSON values', (value) => isFilledList(value, (item) => isJson(item))],
  const: VALUE,
  anyOf: ['a list of one or more schemas', (value) => isFilledList(value, () => true)],
  properties: ['an object of schemas', isObject],
  required: [
    'a list of keys',
    (value) => Array.isArray(value) && value.every((key) => typeof key === 'string'),
  ],
  additionalProperties: SUBSCHEMA,
  items: SUBSCHEMA,
  pattern: ['a regular expression that is valid under the u flag', isPattern],
  minLength: COUNT,
  maxLength: COUNT,
  minItems: COUNT,
  maxItems: COUNT,
  minimum: BOUND,
  maximum: BOUND,
  exclusiveMinimum: BOUND,
  exclusiveMaximum: BOUND,
  description: TEXT,
  'x-authority': [
    'descriptive, grant, allow-list, deny-list or ceiling',
    (value) => isOneOf(AUTHORITIES, value),
  ],
  'x-free-text': FLAG,
  $schema: TEXT,
  $id: TEXT,
  $comment: TEXT,
  title: TEXT,
  default: VALUE,
  examples: VALUE,
  deprecated: FLAG,
  readOnly: FLAG,
  writeOnly: FLAG,
};

/** Throws a `SchemaError` unless a profile can honour all of `schema`. */
export function assertHeaderSchema(schema: unknown): asserts schema is Schema {
  if (!isObject(schema)) throw new SchemaError([], 'a schema must be an object');
  assertSubschema(schema, [], 0);
  if (schema.type !== undefined && ![schema.type].flat().includes('object')) {
    throw new SchemaError(['type'], '"type" must be "object", since a header is a map');
  }
}

function assertSubschema(schema: unknown, path: Path, depth: number): asserts schema is Subschema {
  if (typeof schema === 'boolean') return;
  if (!isObject(schema)) throw new SchemaError(path, 'a schema must be an object, true or false');
  if (depth > MAX_DEPTH) throw new SchemaError(path, `schemas may nest at most ${MAX_DEPTH} deep`);

  for (const [keyword, value] of Object.entries(schema)) {
    const place = [...path, keyword];
    const problem = problemWith(keyword, value, path);
    if (problem) throw new SchemaError(place, `"${keyword}" ${problem}`);

    if (keyword === 'items' || keyword === 'additionalProperties') assertSubschema(value, place, depth + 1);
    if (keyword === 'properties' || keyword === 'anyOf') {
      for (const [key, child] of Object.entries(Object(value)))
        assertSubschema(child, [...place, key], depth + 1);
    }
  }
}

function problemWith(keyword: string, value: unknown, path: Path): string | undefined {
  if (!isKeyword(keyword)) return 'is not a supported keyword';
  const [expected, holds] = KEYWORDS[keyword];
  if (!holds(value)) return `must be ${expected}`;
  const isField = path.length === 2 && path[0] === 'properties';
  return keyword.startsWith('x-') && !isField ? 'has a meaning only on a top-level property' : undefined;
}

function isKeyword(name: string): name is keyof typeof KEYWORDS {
  return Object.hasOwn(KEYWORDS, name);
}

/** A plain one: a zod schema or a `Map` would pass for a schema with no keywords. */
function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null) return false;
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

function isJson(value: unknown, depth = 0): boolean {
  if (Array.isArray(value) || isObject(value)) {
    return depth < MAX_DEPTH && Object.values(value).every((child) => isJson(child, depth + 1));
  }
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function isFilledList(value: unknown, holds: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.length > 0 && value.every(holds);
}

function isOneOf(names: readonly unknown[], value: unknown): boolean {
  return names.includes(value);
}

function isPattern(value: unknown): boolean {
  try {
    return typeof value === 'string' && Boolean(new RegExp(value, 'u'));
  } catch {
    return false;
  }
}
