import { fromData, isSameData } from '../core/data.js';
import { type Json, json } from '../core/decoders/collections.js';
import { run, shapeOf } from '../core/decoders/core.js';
import { AUTHORITIES } from '../core/decoders/describe.js';
import { fieldsOf, isClosed, restOf } from '../core/decoders/profile.js';
import type { Notation, Shape } from '../core/decoders/shape.js';
import type { Field } from '../core/decoders/struct.js';
import { FILE_START } from '../core/diagnostics/fault.js';
import { MAX_DEPTH } from '../core/header/limits.js';
import { emptyMap } from '../core/header/tree.js';
import { builtInBaseOf } from '../decode.js';
import { fullShapeOf } from '../hosts/claude/hook-shapes.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { originComment } from './origin.js';

export type JsonSchema = { [keyword: string]: Json };

/** JSON Schema 2020-12 for the header. It may accept more than the decoder does, never less. */
export function toJsonSchema(choice: ProfileChoice): JsonSchema {
  const profile = resolveProfile(choice);
  const [rest, base] = [restOf(profile), builtInBaseOf(profile)];
  const fields = fieldsOf(profile);
  const withMeaning = ([key, field]: [string, Field]): [string, JsonSchema] => {
    const inherited = base && fieldsOf(base).get(key);
    const isSame = base && field.run === inherited?.run;
    return [
      key,
      { ...propertyOf(field), ...(isSame && originComment(base)), ...meaningOf(field, inherited) },
    ];
  };
  return {
    ...documentOf(profile.name, { kind: 'struct', fields, closed: isClosed(profile) }),
    properties: Object.fromEntries(Array.from(fields, withMeaning)),
    ...(rest && { additionalProperties: schemaOf(shapeOf(rest)) }),
    ...(base && originComment(base)),
  };
}

export function documentOf(title: string, shape: Shape): JsonSchema {
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', title, ...schemaOf(shape) };
}

function schemaOf(shape: Shape): JsonSchema {
  switch (shape.kind) {
    case 'any':
      return {};
    case 'null':
    case 'boolean':
      return { type: shape.kind };
    case 'string':
    case 'number': {
      const { kind, integer, ...bounds } = shape;
      return { type: integer ? 'integer' : kind, ...bounds };
    }
    case 'literal':
      return { enum: [...new Set(shape.values)] };
    case 'list':
      return { type: 'array', items: schemaOf(shape.item) };
    case 'record':
      return { type: 'object', additionalProperties: schemaOf(shape.value) };
    case 'union':
      return { anyOf: shape.members.map(schemaOf) };
    case 'struct': {
      const fields = [...shape.fields];
      const required = fields.filter(([, field]) => field.required).map(([key]) => key);
      return {
        type: 'object',
        properties: Object.fromEntries(fields.map(([key, field]) => [key, propertyOf(field)])),
        ...(required.length > 0 && { required }),
        ...(shape.closed && { additionalProperties: false }),
      };
    }
  }
}

function propertyOf(field: Field): JsonSchema {
  const { description, suggestions } = field.meaning;
  const byDefault = defaultOf(field);
  return {
    ...(description !== undefined && { description }),
    ...schemaOf(fullShapeOf(field)),
    ...(suggestions && { examples: [...suggestions] }),
    ...(byDefault !== undefined && { default: byDefault }),
  };
}

/** A schema's default is what would stand in the file, so one that `D.map` has converted is left out. */
function defaultOf(field: Field): Json | undefined {
  const given = field.absent?.(emptyMap(FILE_START));
  if (!given?.ok) return undefined;
  const { root } = fromData(given.value, MAX_DEPTH);
  if (!root.ok) return undefined;
  const [written, decoded] = [run(json, root.value), field.run(root.value)];
  return written.ok && decoded.ok && isSameData(decoded.value, given.value) ? written.value : undefined;
}

/** What `D.describe` has added to the meaning of `inherited`, and what the gate needs to read the value alike. */
function meaningOf(field: Field, inherited: Field | undefined): JsonSchema {
  const { authority, freeText } = field.meaning;
  const isOwn = field.run !== inherited?.run;
  const isRanked = isOwn && authority !== undefined && authority.kind !== 'descriptive';
  const hasDefault = isRanked && field.absent !== undefined;
  // Without its default, a key that is added could look like a new limit although it raises one.
  if (hasDefault && defaultOf(field) === undefined) return {};
  const kind =
    authority === inherited?.meaning.authority
      ? undefined
      : AUTHORITIES.find((each) => each === authority?.kind);
  const notation = isRanked ? notationOf(field.shape) : undefined;
  return {
    ...(kind && { 'x-authority': kind }),
    ...(freeText !== undefined &&
      (isOwn || freeText !== inherited?.meaning.freeText) && { 'x-free-text': freeText }),
    ...(notation && { 'x-split': notation }),
    ...(hasDefault && { 'x-use-default': true }),
  };
}

function notationOf(shape: Shape): Notation | undefined {
  if (shape.kind !== 'union') return undefined;
  // Past the first member of a union, an earlier one may take the string whole.
  return shape.notation ?? (shape.members[0] && notationOf(shape.members[0]));
}
