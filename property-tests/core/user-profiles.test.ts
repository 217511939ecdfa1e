// The published arbitraries, on profiles that have no written model.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { D, defineProfile, fromJsonSchema } from '../../src/index.js';
import { faultyFile, soundFile } from '../generators/index.js';
import { check, SETTINGS } from '../settings.js';
import { assertExpected } from './oracles.js';

// Decoders are opaque, so a profile is generated as source text, which a counterexample can show.
const leaf = fc.constantFrom(
  ...'json scalars string nonEmptyString boolean looseBoolean number integer scalarText hint stringList denyList globList'
    .split(' ')
    .map((name) => `D.${name}`),
  "D.literal('a', 0, true, null)",
  'D.withDefault(D.integer, 3)',
  'D.withDefault(D.hint, "none")',
  'D.refine(D.integer, (n) => n % 2 === 0, "an even number")',
  'D.map(D.string, (text) => new Set(text))',
);
const keyName = fc.constantFrom('name', 'x', 'version', 'max-turns', 'a b', '名', '__proto__', 'constructor');

const { decoder, fields } = fc.letrec((tie) => ({
  decoder: fc.oneof(
    { maxDepth: 2 },
    leaf,
    leaf,
    fc.tuple(fc.constantFrom('array', 'record'), tie('decoder')).map(([name, item]) => `D.${name}(${item})`),
    fc.tuple(fc.constantFrom('struct', 'exact'), tie('fields')).map(([name, all]) => `D.${name}(${all})`),
    tie('decoder').map((inner) => `D.nullable(${inner})`),
    fc
      .tuple(tie('fields'), tie('fields'))
      .map(([a, b]) => `D.discriminatedUnion('kind', { a: D.struct(${a}), b: D.exact(${b}) })`),
    fc.tuple(tie('decoder'), tie('decoder')).map((members) => `D.union(${members})`),
  ),
  fields: fc
    .uniqueArray(fc.tuple(keyName, tie('decoder'), fc.boolean()), { selector: ([key]) => key, maxLength: 3 })
    .map(
      (all) => `{${all.map(([key, value, must]) => `['${key}']: ${must ? `D.required(${value})` : value}`)}}`,
    ),
}));

const definition = fc
  .tuple(
    fields,
    fc.oneof(
      fc.constantFrom('', 'closed: true'),
      decoder.map((rest) => `rest: ${rest}`),
    ),
  )
  .map(([all, more]) => `{ name: 'generated', fields: ${all}, ${more} }`);

function assertKnowsResults(profile, seed, numRuns) {
  for (const [files, ok] of [
    [soundFile, true],
    [faultyFile, false],
  ]) {
    for (const file of fc.sample(files(profile), { seed, numRuns })) {
      expect(file.expected.ok).toBe(ok);
      for (const strict of [false, true]) assertExpected({ ...file, profile, strict });
    }
  }
}

test('every file that is generated for a generated profile decodes as expected', () => {
  const property = fc.property(definition, fc.noShrink(fc.nat()), (source, seed) =>
    assertKnowsResults(defineProfile(new Function('D', `return ${source}`)(D)), seed, 10),
  );
  check(property, { numRuns: 25 });
});

const schema = {
  type: 'object',
  required: ['id', 'weight', 'tags'],
  properties: {
    id: { type: 'string', pattern: '^[A-Z]{3}-\\d{4}$' },
    weight: { type: 'integer', minimum: 5000, maximum: 5003 },
    share: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
    summary: { type: 'string', minLength: 300 },
    tags: { type: 'array', items: { enum: ['a', 'b'] }, minItems: 5 },
    owner: {
      type: 'object',
      properties: { name: { type: 'string' } },
      required: ['name'],
      additionalProperties: false,
    },
  },
  additionalProperties: { type: 'boolean' },
};

test.each([
  [fromJsonSchema(schema, { name: 'a schema' }), ['id', 'share', 'summary', 'owner']],
  [defineProfile({ name: 'a base and its rule', extends: 'skill', fields: { a: D.number } }), ['a', 'model']],
  [defineProfile({ name: 'the rest', extends: 'claude-agent', rest: D.json }), ['disallowedTools', 'x']],
  [defineProfile({ name: 'zod', fields: { home: D.standard(z.url()) } }), ['home']],
])('profile %# gives files that use its keys', (profile, keys) => {
  assertKnowsResults(profile, SETTINGS.seed, 40);
  const files = fc.sample(soundFile(profile), { ...SETTINGS, numRuns: 40 });
  expect(files.flatMap(({ expected }) => Object.keys(expected.metadata))).toEqual(
    expect.arrayContaining(keys),
  );
});

test('the wrong values include a fault inside a struct, and one under an unknown key', () => {
  const profile = defineProfile({
    name: 'a',
    fields: { a: D.exact({ b: D.required(D.boolean) }) },
    rest: D.number,
  });
  const faults = fc.sample(faultyFile(profile), SETTINGS).flatMap(({ expected }) => expected.diagnostics);
  expect(faults.map(({ code, field }) => `${code} ${field}`)).toEqual(
    expect.arrayContaining(['missing-field a.b', 'invalid-type undefined']),
  );
});

const never = D.refine(D.boolean, () => false, 'the impossible');

test.each([
  ['the field "token"', { fields: { a: D.string, token: never } }],
  ['the field "outer"', { fields: { outer: D.struct({ inner: D.required(never) }) } }],
  ['rest', { rest: never }],
  [
    'the field "a"',
    { fields: { a: D.boolean }, rules: [{ field: 'a', holds: () => false, expected: 'luck' }] },
  ],
])('what cannot be generated is a TypeError that names %s', (name, parts) => {
  const generate = () => soundFile(defineProfile({ name: 'a', ...parts }));
  expect(generate).toThrow(TypeError);
  expect(generate).toThrow(`Cannot generate ${name}:`);
});
