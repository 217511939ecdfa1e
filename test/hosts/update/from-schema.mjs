// Reads a type of a table, as src/hosts/table.ts describes it, from a JSON Schema.
import { anyOf, ShapeChanged, struct } from './types.mjs';

/** A keyword that only narrows is left out, so the type may take more than the schema, and never less. */
export function fromSchema(schema, root = schema, parents = []) {
  // A table has no circles, so a type takes anything where it holds itself.
  if (schema === true || parents.includes(schema)) return 'any';
  if (typeof schema !== 'object' || schema === null) throw new ShapeChanged('A schema is missing.');
  const inner = (each) => fromSchema(each, root, [...parents, schema]);
  if (schema.$ref) return inner(lookUp(root, schema.$ref));
  if (schema.allOf?.length === 1 && !schema.properties) return inner(schema.allOf[0]);
  const members = schema.anyOf ?? schema.oneOf;
  if (members && !schema.properties) return anyOf(members.map(inner));
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (values) return anyOf(values.map((value) => (value === null ? 'null' : { values: [value] })));
  const names = [schema.type ?? (schema.properties ? 'object' : 'any')].flat();
  return anyOf(names.map((name) => ofType(name, schema, inner)));
}

function ofType(name, schema, inner) {
  if (['any', 'null', 'boolean'].includes(name)) return name;
  if (name === 'string') return bounded(name, { minLength: schema.minLength, maxLength: schema.maxLength });
  if (name === 'number' || name === 'integer') {
    const { exclusiveMinimum: above, maximum } = schema;
    const step = name === 'integer' ? 1 : Number.MIN_VALUE;
    const minimum = typeof above === 'number' ? above + step : schema.minimum;
    const safe = (limit) => (Math.abs(limit) < Number.MAX_SAFE_INTEGER ? limit : undefined);
    return bounded(name, { minimum: safe(minimum), maximum: safe(maximum) });
  }
  if (name === 'array') {
    const list = anyOf(
      [schema.prefixItems ?? [], schema.items ?? (schema.prefixItems ? [] : true)].flat().map(inner),
    );
    return schema.minItems > 0 ? { list, minItems: 1 } : { list };
  }
  if (name !== 'object') throw new ShapeChanged(`A schema has the unknown type ${name}.`);
  const { properties = {}, required, additionalProperties: others } = schema;
  return struct({
    keys: Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, inner(each)])),
    required,
    closed: others === false && !schema.patternProperties,
    rest: others ? inner(others) : undefined,
  });
}

function bounded(name, limits) {
  const bounds = Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== undefined));
  if (Object.keys(bounds).length === 0) return name;
  return name === 'integer' ? { number: { integer: true, ...bounds } } : { [name]: bounds };
}

/** A reference to another document is not fetched, so anything may stand there. */
function lookUp(root, reference) {
  if (!reference.startsWith('#')) return true;
  return reference
    .split('/')
    .slice(1)
    .reduce((schema, key) => schema?.[decodeURIComponent(key)], root);
}
