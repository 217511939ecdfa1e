import Ajv from 'ajv/dist/2020.js';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import {
  compareFrontmatter,
  D,
  defineProfile,
  fromJsonSchema,
  profiles,
  toJsonSchema,
} from '../../src/index.js';
import { cli } from '../support/cli.js';
import { md } from '../support/tree.js';

const validatorOf = (profile) => new Ajv({ strict: true }).compile(toJsonSchema(profile));

describe.each(Object.keys(profiles))('the schema of %s', (name) => {
  test('is valid for a strict Ajv, and refuses a header that is no map', () => {
    expect(validatorOf(name)([])).toBe(false);
  });

  test('describes every key', () => {
    const properties = Object.entries(toJsonSchema(name).properties);
    expect(properties.filter(([, { description }]) => !description)).toEqual([]);
  });

  test('can be read back as a profile', () => {
    const copy = toJsonSchema(fromJsonSchema(toJsonSchema(name), { name }));
    expect(Object.keys(copy.properties)).toEqual(Object.keys(toJsonSchema(name).properties));
  });
});

test.each([
  ['agent', { maxTurns: 0 }],
  ['agent', { maxTurns: 1.5 }],
  ['agent', { maxTurns: 'five' }],
  ['agent', { tools: { Bash: true } }],
  ['agent', { tools: [''] }],
  ['skill', { 'user-invocable': 'treu' }],
  ['skill', { context: 'spoon' }],
  ['claude-skill', { 'disable-model-invocation': 'maybe' }],
  ['claude-skill', { compatibility: 'a'.repeat(501) }],
  ['claude-agent', { name: 'a' }],
  ['claude-agent', { name: 'a:b', description: 'c' }],
])('the schema of %s refuses case %#', (profile, header) => {
  expect(validatorOf(profile)(header)).toBe(false);
});

test("a user's profile keeps its structure", () => {
  const limits = D.describe(D.exact({ cpu: D.required(D.integer) }), { description: 'What it may use.' });
  const profile = defineProfile({ name: 'job', closed: true, fields: { limits, env: D.record(D.json) } });
  expect(toJsonSchema(profile)).toEqual({
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'job',
    type: 'object',
    additionalProperties: false,
    properties: {
      limits: {
        description: 'What it may use.',
        type: 'object',
        properties: { cpu: { type: 'integer' } },
        required: ['cpu'],
        additionalProperties: false,
      },
      env: { type: 'object', additionalProperties: {} },
    },
  });
});

test('the command prints the same schema, and names the profiles if it knows none', () => {
  expect(JSON.parse(cli('.', ['schema', 'agent']).stdout)).toEqual(toJsonSchema('agent'));
  expect(cli('.', ['schema', 'agnet'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('claude-agent'),
  });
});

test.each([
  ['decodeFrontmatter', []],
  ['D', []],
  ['fromJsonSchema', ['exclusiveMinimum']],
])('a bundle of %s holds only the schema code that it uses', (name, held) => {
  const stdin = { contents: `export { ${name} } from './dist/index.js';`, resolveDir: '.' };
  const [{ text }] = buildSync({
    stdin,
    bundle: true,
    write: false,
    format: 'esm',
    logLevel: 'error',
  }).outputFiles;
  expect(['json-schema.org', 'exclusiveMinimum'].filter((mark) => text.includes(mark))).toEqual(held);
});

test('the schema holds defaults as they would stand in a file, null and the members of a union', () => {
  const fields = {
    retries: D.withDefault(D.nullable(D.integer), 3),
    timeout: D.withDefault(
      D.map(D.integer, (seconds) => seconds * 1000),
      5000,
    ),
    on: D.discriminatedUnion('kind', { cron: D.exact({ at: D.required(D.string) }), push: D.struct({}) }),
  };
  const profile = defineProfile({ name: 'job', fields });
  const { properties, required } = toJsonSchema(profile);
  expect([properties.retries.default, properties.timeout.default, required]).toEqual([
    3,
    undefined,
    undefined,
  ]);
  const headers = [{ retries: null, on: { kind: 'cron', at: 'a' } }, { on: { kind: 'cron' } }, { on: {} }];
  expect(headers.map((header) => validatorOf(profile)(header))).toEqual([true, false, false]);
});

describe('through JSON Schema and back', () => {
  const profile = defineProfile({
    name: 'team',
    extends: 'claude-agent',
    fields: {
      hosts: D.describe(D.stringList, { authority: 'grant' }),
      budget: D.describe(D.withDefault(D.integer, 10), { authority: 'ceiling' }),
      note: D.describe(D.string, { authority: 'descriptive', freeText: true }),
    },
  });
  const copy = fromJsonSchema(JSON.parse(JSON.stringify(toJsonSchema(profile))), { name: 'copy' });

  test.each([
    ['hosts: a, b', 'hosts: [a]', ['narrows']],
    ['hosts: a', 'hosts: a b', ['widens']],
    ['', 'budget: 50', ['widens']],
    ['', 'budget: 5', ['narrows']],
    ['note: a', 'note: b', []],
    ['tools: Bash, Read', 'tools: Read', ['narrows']],
    ['disallowedTools: Task', 'disallowedTools: Agent', []],
  ])('from "%s" to "%s" means the same', (old, now, effects) => {
    const [before, after] = [old, now].map((line) => md('name: a', 'description: b', line));
    for (const each of [profile, copy]) {
      expect(
        compareFrontmatter({ profile: each, before, after }).changes.map(({ effect }) => effect),
      ).toEqual(effects);
    }
  });

  test('the documented keywords say what a field means', () => {
    expect(toJsonSchema(profile).properties.note).toEqual({
      type: 'string',
      'x-authority': 'descriptive',
      'x-free-text': true,
    });
  });
});
