import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDocument } from '../../src/core/header/document.js';
import { decodeFrontmatter, fromJsonSchema, profiles, toJsonSchema } from '../../src/index.js';
import { soundDraft } from '../generators/drafts.js';
import { toSample } from '../generators/sample.js';
import { check } from '../settings.js';

// Small vocabularies, so that a schema and a value often meet.
const key = fc.constantFrom('a', 'b', 'c');
const count = fc.integer({ min: 0, max: 3 });
const amount = fc.constantFrom(-1, 0, 1, 1.5, 2, 1e21);
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', 'array', 'object');
const few = (item) =>
  fc.uniqueArray(item, { minLength: 1, maxLength: 3, selector: (value) => JSON.stringify(value) });
const mapOf = (item) => fc.dictionary(key, item, { maxKeys: 3, noNullPrototype: true });

const scalar = fc.oneof(amount, fc.constantFrom('', 'a', 'ab', 'b1', '😀', '😀😀', '1', true, false, null));
const jsonOf = (depth) =>
  depth === 0
    ? scalar
    : fc.oneof(scalar, scalar, fc.array(jsonOf(depth - 1), { maxLength: 3 }), mapOf(jsonOf(depth - 1)));

const someOf = (keywords, maxLength) =>
  fc
    .subarray(Object.keys(keywords), { maxLength })
    .chain((names) =>
      fc.record(Object.fromEntries(names.map((name) => [name, keywords[name]])), { noNullPrototype: true }),
    );

const mapKeywords = (inner) => ({
  properties: mapOf(inner),
  required: few(key),
  additionalProperties: inner,
  propertyNames: inner,
  anyOf: few(inner),
  oneOf: few(inner),
});

function schemaOf(depth) {
  const inner =
    depth === 0 ? fc.boolean() : fc.oneof({ arbitrary: schemaOf(depth - 1), weight: 5 }, fc.boolean());
  return someOf(
    {
      ...mapKeywords(inner),
      type: fc.oneof(type, few(type)),
      enum: few(jsonOf(1)),
      const: jsonOf(1),
      items: inner,
      pattern: fc.constantFrom('^a', '\\d', '^.$', '^\\p{L}*$'),
      ...Object.fromEntries(['minLength', 'maxLength', 'minItems', 'maxItems'].map((name) => [name, count])),
      ...Object.fromEntries(
        ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'].map((name) => [name, amount]),
      ),
    },
    4,
  );
}

const headerSchema = fc.oneof(
  schemaOf(2).map((schema) => ({ properties: { a: schema, b: schema, c: schema } })),
  someOf(mapKeywords(fc.oneof(schemaOf(1), fc.boolean())), 5),
);
const headers = fc.array(mapOf(jsonOf(2)), { minLength: 20, maxLength: 20 });

test('a profile from a schema agrees with Ajv, and its own schema accepts no less', () => {
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const verdicts = { true: 0, false: 0 };
  check(
    fc.property(headerSchema, headers, (schema, values) => {
      const profile = fromJsonSchema(schema, { name: 'generated' });
      const [original, exported] = [schema, toJsonSchema(profile)].map((each) => ajv.compile(each));
      for (const header of values) {
        const { ok } = decodeFrontmatter({
          source: 'a.md',
          content: `---\n${JSON.stringify(header)}\n---\n`,
          profile,
        });
        expect({ header, ok }).toEqual({ header, ok: original(header) });
        if (ok) expect({ header, ok }).toEqual({ header, ok: exported(header) });
        verdicts[ok]++;
      }
    }),
  );
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(800);
});

function plain(node) {
  if (node.kind === 'map') return Object.fromEntries(node.pairs.map(({ key, value }) => [key, plain(value)]));
  return node.kind === 'list' ? node.items.map(plain) : node.value;
}

test("Ajv accepts every sound header under its profile's schema", () => {
  const ajv = new Ajv();
  const validators = Object.fromEntries(
    Object.keys(profiles).map((name) => [name, ajv.compile(toJsonSchema(name))]),
  );
  check(
    fc.property(soundDraft.map(toSample), ({ profile, content }) => {
      const header = plain(parseDocument(content, new Set()).value.root);
      validators[profile](header);
      expect(validators[profile].errors).toBeNull();
    }),
  );
});
