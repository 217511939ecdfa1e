import { array, type Json, json, record } from '../core/decoders/collections.js';
import {
  all,
  type Decoder,
  decoder,
  INTERNAL,
  invalidType,
  invalidValue,
  run,
  shapeOf,
  withBounds,
  withMeaning,
} from '../core/decoders/core.js';
import { describe } from '../core/decoders/describe.js';
import { discriminatedUnion } from '../core/decoders/discriminated-union.js';
import { globList, stringList } from '../core/decoders/lists.js';
import { buildProfile, fieldsOf, type HeaderCheck, type Profile } from '../core/decoders/profile.js';
import { boolean, literal, number, string } from '../core/decoders/scalars.js';
import { ANY, type Literal, NULL } from '../core/decoders/shape.js';
import {
  exact,
  type Field,
  type Fields,
  type FieldTable,
  required,
  struct,
  withDefault,
} from '../core/decoders/struct.js';
import { refine } from '../core/decoders/transform.js';
import { unionOf } from '../core/decoders/union.js';
import { faultsOf, type Result, succeed } from '../core/diagnostics/fault.js';
import { plural } from '../core/diagnostics/wording.js';
import type { Node } from '../core/header/tree.js';
import { codePointCount } from '../hosts/fields.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { assertHeaderSchema, type Schema, type Subschema, TYPES, type TypeName } from './keywords.js';
import { originOf } from './origin.js';

export interface SchemaProfileOptions {
  readonly name: string;
  /** A profile whose fields and rules this one starts from. A key in `properties` replaces the base's. */
  readonly extends?: ProfileChoice | undefined;
}

/** A pattern may backtrack, so a longer string is refused unmatched, unless the schema has its own `maxLength`. */
const MAX_MATCHED_LENGTH = 4096;

/** A decoder that is run only to accept or refuse. Its value is not used. */
type Check = Decoder<unknown>;

/** A profile from a JSON Schema of the header. Throws a `SchemaError` that names any keyword that it cannot honour. */
export function fromJsonSchema(
  schema: object,
  options: SchemaProfileOptions,
): Profile<Record<string, unknown>> {
  assertHeaderSchema(schema);
  const base = options.extends === undefined ? originOf(schema) : resolveProfile(options.extends);
  const inherited: FieldTable = base ? fieldsOf(base) : new Map();
  const { properties = {}, additionalProperties: others } = schema;

  // A base that only `$comment` names must not bring back a key that was taken out of a closed schema.
  const keepsBase = options.extends !== undefined || others === undefined || others === true;
  const keys = new Set([...keysNamedBy(schema), ...(keepsBase ? [] : inherited.keys())]);
  const fields = [...keys].map((key) => {
    const kept = keepsBase && !Object.hasOwn(properties, key) ? inherited.get(key) : undefined;
    const field = kept ? { [INTERNAL]: kept } : toField(schemaOfKey(schema, key), inherited.get(key));
    return [key, kept?.required || schema.required?.includes(key) ? required(field) : field] as const;
  });

  const rest = inTurn([
    otherKeys(others, (key) => keys.has(key) || inherited.has(key)),
    ...valueChecks(schema),
  ]);
  // A field that has failed would fail again in `anyOf`.
  const checkHeader: HeaderCheck = (root, { faults }) => (faults.length > 0 ? [] : faultsOf(run(rest, root)));
  const definition = {
    name: options.name,
    fields: Object.fromEntries(fields),
    ...(base && { extends: base }),
    ...(others !== undefined && { closed: others === false }),
  };
  return buildProfile(definition, [checkHeader]);
}

/** The profile has the keys of `anyOf` and `oneOf` too, or the gate would not see them change. */
function keysNamedBy(schema: Subschema): string[] {
  if (typeof schema === 'boolean') return [];
  const { properties = {}, required = [], anyOf = [], oneOf = [] } = schema;
  return [...Object.keys(properties), ...required, ...[...anyOf, ...oneOf].flatMap(keysNamedBy)];
}

function schemaOfKey({ properties = {}, additionalProperties = true }: Schema, key: string): Subschema {
  return (Object.hasOwn(properties, key) ? properties[key] : undefined) ?? additionalProperties;
}

function toField(schema: Subschema, inherited?: Field): Decoder<unknown> {
  if (typeof schema === 'boolean') return inTurn([toCheck(schema), json]);
  const reader = inherited && originOf(schema) ? { [INTERNAL]: inherited } : readerOf(schema);
  const field = withMeaning(inTurn([toCheck(schema), reader]), reader[INTERNAL].meaning);
  const { description, default: byDefault, 'x-authority': authority, 'x-free-text': freeText } = schema;
  const hasDefault = schema['x-use-default'] && byDefault !== undefined;
  return describe(hasDefault ? withDefault(field, byDefault) : field, { description, authority, freeText });
}

/** Gives the whole value as it is written, since a key that is dropped could change unseen. Only a list may be split. */
function readerOf({ 'x-split': notation }: Schema): Decoder<unknown> {
  if (notation === undefined) return json;
  const list = notation === 'globs' ? globList : stringList;
  return decoder(
    'a JSON value',
    ANY,
    (node): Result<unknown> =>
      node.kind === 'scalar' && typeof node.value === 'string' ? run(list, node) : run(json, node),
  );
}

function toCheck(schema: Subschema): Check {
  if (schema === true) return json;
  if (schema === false)
    return decoder('no value here', ANY, (node) => invalidValue(node, 'no value here', 'Remove the entry.'));

  // Without a type, each keyword binds the values of its own type and lets the others pass.
  const types = [schema.type ?? TYPES.filter((type) => type !== 'integer')].flat();
  const typed = anyOf(types.map((type) => ofType(type, schema)));
  // `toJsonSchema` sees only the first check's shape, so the most precise one goes first.
  const isTypedFirst = schema.type !== undefined && schema.enum === undefined && schema.const === undefined;
  return inTurn(isTypedFirst ? [typed, ...valueChecks(schema)] : [...valueChecks(schema), typed]);
}

/** The keywords that can be checked without knowing the value's type. */
function valueChecks(schema: Schema): Check[] {
  return [
    ...(schema.const === undefined ? [] : [among([schema.const])]),
    ...(schema.enum ? [among(schema.enum)] : []),
    ...(schema.anyOf ? [byTag(schema.anyOf) ?? anyOf(schema.anyOf.map(toCheck))] : []),
    ...(schema.oneOf ? [byTag(schema.oneOf) ?? onlyOneOf(schema.oneOf.map(toCheck))] : []),
    ...(schema.propertyNames === undefined ? [] : [eachKey(toCheck(schema.propertyNames))]),
  ];
}

function ofType(type: TypeName, schema: Schema): Check {
  switch (type) {
    case 'null':
      return decoder('null', NULL, (node) =>
        equals(node, null) ? succeed(null) : invalidType(node, 'null'),
      );
    case 'boolean':
      return boolean;
    case 'string':
      return stringCheck(schema);
    case 'number':
      return numberCheck(number, schema);
    case 'integer':
      return numberCheck(
        withBounds(refine(number, Number.isInteger, 'a whole number'), { integer: true }),
        schema,
      );
    case 'array':
      return arrayCheck(schema);
    case 'object':
      return objectCheck(schema);
  }
}

function stringCheck({
  format,
  minLength,
  pattern,
  maxLength = pattern === undefined ? undefined : MAX_MATCHED_LENGTH,
}: Schema): Check {
  let text =
    format === 'uri' ? refine(string, (value) => !/\s/.test(value) && URL.canParse(value), 'a URL') : string;
  if (minLength !== undefined) {
    const expected = `a string of at least ${plural(minLength, 'character')}`;
    text = withBounds(
      refine(text, (value) => codePointCount(value) >= minLength, expected),
      { minLength },
    );
  }
  if (maxLength !== undefined) {
    const expected = `a string of at most ${plural(maxLength, 'character')}`;
    text = withBounds(
      refine(text, (value) => codePointCount(value) <= maxLength, expected),
      { maxLength },
    );
  }
  if (pattern === undefined) return text;
  const regExp = new RegExp(pattern, 'u');
  return withBounds(
    refine(text, (value) => regExp.test(value), `a string that matches ${pattern}`),
    { pattern },
  );
}

function numberCheck(kind: Decoder<number>, schema: Schema): Check {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  let bounded = kind;
  if (above !== undefined) bounded = refine(bounded, (value) => value > above, `a number above ${above}`);
  if (below !== undefined) bounded = refine(bounded, (value) => value < below, `a number below ${below}`);
  if (minimum !== undefined) {
    bounded = withBounds(
      refine(bounded, (value) => value >= minimum, `a number of at least ${minimum}`),
      { minimum },
    );
  }
  if (maximum !== undefined) {
    bounded = withBounds(
      refine(bounded, (value) => value <= maximum, `a number of at most ${maximum}`),
      { maximum },
    );
  }
  return bounded;
}

function arrayCheck({ items = true, minItems, maxItems }: Schema): Check {
  let list = array(toCheck(items));
  if (minItems !== undefined) {
    list = refine(list, ({ length }) => length >= minItems, `a list of at least ${plural(minItems, 'item')}`);
  }
  if (maxItems !== undefined) {
    list = refine(list, ({ length }) => length <= maxItems, `a list of at most ${plural(maxItems, 'item')}`);
  }
  return list;
}

function objectCheck(schema: Schema): Check {
  const { properties = {}, required: needed = [], additionalProperties: others } = schema;
  const keys = new Set([...Object.keys(properties), ...needed]);
  if (keys.size === 0 && others !== false) return record(toCheck(others ?? true));

  const fields: Fields = Object.fromEntries(
    [...keys].map((key) => {
      const field = toField(schemaOfKey(schema, key));
      return [key, needed.includes(key) ? required(field) : field];
    }),
  );
  return others === false
    ? exact(fields)
    : inTurn([struct(fields), otherKeys(others, (key) => keys.has(key))]);
}

/** Holds the values of a map's other keys to `additionalProperties`. Closing the map is its struct's job. */
function otherKeys(schema: Subschema | undefined, isNamed: (key: string) => boolean): Check {
  const check = typeof schema === 'object' ? toCheck(schema) : undefined;
  return decoder('a map', ANY, (node) => {
    if (!check || node.kind !== 'map') return succeed([]);
    return all(node.pairs.filter(({ key }) => !isNamed(key)).map(({ value }) => run(check, value)));
  });
}

/** Holds each key of a map to `propertyNames`. A key is a string, even if it is typed as a number. */
function eachKey(check: Check): Check {
  return decoder('a JSON value', ANY, (node) => {
    const pairs = node.kind === 'map' ? node.pairs : [];
    return all(
      pairs.map(({ key, keyAt }) =>
        run(check, { ...keyAt, kind: 'scalar', value: key, text: key, plain: false }),
      ),
    );
  });
}

function among(values: readonly Json[]): Check {
  const [first, ...rest] = values;
  if (first !== undefined && isLiteral(first) && rest.every(isLiteral)) return literal(first, ...rest);
  const expected = `one of ${values.map((value) => JSON.stringify(value)).join(', ')}`;
  return decoder(expected, ANY, (node) =>
    values.some((value) => equals(node, value)) ? succeed(node) : invalidValue(node, expected),
  );
}

function isLiteral(value: Json): value is Literal {
  return typeof value !== 'object' || value === null;
}

function equals(node: Node, value: Json | undefined): boolean {
  if (node.kind === 'scalar') return node.value === value;
  if (typeof value !== 'object' || value === null || Array.isArray(value) !== (node.kind === 'list'))
    return false;
  const entries = new Map(Object.entries(value));
  const children =
    node.kind === 'map' ? node.pairs : node.items.map((item, index) => ({ key: `${index}`, value: item }));
  return (
    children.length === entries.size && children.every((child) => equals(child.value, entries.get(child.key)))
  );
}

/** A lone member keeps its hints, which a union would drop. */
function anyOf(members: readonly Check[]): Check {
  return members.length === 1 && members[0] ? members[0] : unionOf(members);
}

function onlyOneOf(members: readonly Check[]): Check {
  const expected = 'a value that fits only one of the choices in the schema';
  const isAlone = decoder(expected, ANY, (node) =>
    members.filter((member) => run(member, node).ok).length === 1
      ? succeed(node)
      : invalidValue(node, expected),
  );
  return inTurn([anyOf(members), isAlone]);
}

/** Maps that each require their own constant under one key are a discriminated union, which gives better diagnostics. */
function byTag(members: readonly Subschema[]): Check | undefined {
  for (const key of keysNamedBy(members[0] ?? true)) {
    const tagged = new Map(members.map((member) => [tagOf(member, key), member]));
    if (tagged.size < members.length || tagged.has(undefined)) continue;
    const entries = Array.from(tagged, ([tag, member]) => [tag, inTurn([toCheck(member), struct({})])]);
    return discriminatedUnion(key, Object.fromEntries(entries));
  }
  return undefined;
}

function tagOf(schema: Subschema, key: string): string | undefined {
  if (typeof schema === 'boolean' || schema.type !== 'object' || !schema.required?.includes(key))
    return undefined;
  const property = schemaOfKey(schema, key);
  const [tag, ...others] = typeof property === 'boolean' ? [] : (property.enum ?? [property.const]);
  return typeof tag === 'string' && others.length === 0 ? tag : undefined;
}

/** Stops at the first refusal, and gives the last value. It has the first check's words and shape. */
function inTurn(checks: readonly Check[]): Check {
  return checks.reduce((first, next) =>
    decoder(first[INTERNAL].expected, shapeOf(first), (node) => {
      const result = run(first, node);
      return result.ok ? run(next, node) : result;
    }),
  );
}
