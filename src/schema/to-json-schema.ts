import type { Json } from '../core/decoders/collections.js';
import { shapeOf } from '../core/decoders/core.js';
import { fieldsOf, isClosed, restOf } from '../core/decoders/profile.js';
import type { Shape } from '../core/decoders/shape.js';
import type { Field } from '../core/decoders/struct.js';
import { fullShapeOf } from '../hosts/claude/hook-shapes.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';

export type JsonSchema = { [keyword: string]: Json };

/** JSON Schema 2020-12 for the header. It may accept more than the decoder does, never less. */
export function toJsonSchema(choice: ProfileChoice): JsonSchema {
  const profile = resolveProfile(choice);
  const rest = restOf(profile);
  return {
    ...documentOf(profile.name, { kind: 'struct', fields: fieldsOf(profile), closed: isClosed(profile) }),
    ...(rest && { additionalProperties: schemaOf(shapeOf(rest)) }),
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
  return {
    ...(description !== undefined && { description }),
    ...schemaOf(fullShapeOf(field)),
    ...(suggestions && { examples: [...suggestions] }),
  };
}
