import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { fixFrontmatter, formatDiagnostic, fromJsonSchema, profiles, toJsonSchema } from '../../src/index.js';
import { decodeHeader, faultsOf, fileWith, metadataOf, onlyDiagnosticOf } from '../core/helpers.js';

const profileOf = (schema, base) => fromJsonSchema(schema, { name: 'team', extends: base });
const withField = (v) => profileOf({ properties: { v } });

describe('a schema that cannot be honoured in full is refused, by keyword and place', () => {
  const cyclic = {};
  cyclic.items = cyclic;

  test.each([
    [{ $ref: '#' }, 'v/$ref: "$ref" is not a supported keyword'],
    [{ items: { anyOf: [true, { format: 'jwt' }] } }, 'v/items/anyOf/1/format: "format" must be "uri"'],
    [{ additionalProperties: { not: {} } }, 'v/additionalProperties/not: "not" is not'],
    [{ properties: { 'a/b': { constructor: 1 } } }, 'v/properties/a~1b/constructor: "constructor" is not'],
    [{ 'x-authorty': 'grant' }, 'v/x-authorty: "x-authorty" is not'],
    [{ 'x-authority': 'allowlist' }, 'v/x-authority: "x-authority" must be one of "descriptive"'],
    [{ items: { 'x-authority': 'grant' } }, 'v/items/x-authority: "x-authority" has a meaning only'],
    [{ type: 'text' }, 'v/type: "type" must be'],
    [{ type: [] }, 'v/type: "type" must be'],
    [{ required: true }, 'v/required: "required" must be'],
    [{ items: [{}] }, 'v/items: "items" must be a schema'],
    [{ exclusiveMinimum: true }, 'v/exclusiveMinimum: "exclusiveMinimum" must be a number'],
    [{ maxLength: -1 }, 'v/maxLength: "maxLength" must be'],
    [{ pattern: '(' }, 'v/pattern: "pattern" must be'],
    [{ enum: [] }, 'v/enum: "enum" must be'],
    [{ const: new Date() }, 'v/const: "const" must be'],
    ['string', 'v: "v" must be a schema'],
    [z.string(), 'v: "v" must be plain JSON'],
    [cyclic, 'v/items/items/'],
  ])('case %#', (schema, message) => {
    expect(() => withField(schema)).toThrow(TypeError);
    expect(() => withField(schema)).toThrow(`#/properties/${message}`);
  });

  test.each([true, null, [], { type: 'array' }])('%j is no schema of a header', (schema) => {
    expect(() => profileOf(schema)).toThrow(/At #(\/type)?: /);
  });
});

test('faults are placed, and name only keys of the schema', () => {
  const limits = {
    type: 'object',
    properties: { cpu: { type: 'integer', maximum: 8 } },
    additionalProperties: false,
  };
  const env = { type: 'object', additionalProperties: { enum: ['on', 'off'] } };
  const profile = profileOf({ properties: { limits, env }, required: ['id'] });
  const result = decodeHeader('limits: {cpu: 9, SECRET: 1}\nenv: {SECRET: SECRET}', profile);
  expect(faultsOf(result)).toEqual([
    '2:15 invalid-value limits.cpu',
    '2:18 unknown-field limits',
    '3:15 invalid-value env',
    '4:1 missing-field id',
  ]);
  expect(result.diagnostics.map(formatDiagnostic).join()).not.toContain('SECRET');
});

test('the metadata holds every named key whole, no other key, and no default', () => {
  const profile = profileOf({
    properties: { permission: { properties: { edit: { type: 'string' } } }, mode: { default: 'ask' } },
    anyOf: [{ properties: { sudo: { type: 'boolean' } } }],
  });
  expect(
    metadataOf(decodeHeader('permission: {edit: ask, bash: allow}\nsudo: true\nother: 1', profile)),
  ).toEqual({
    permission: { edit: 'ask', bash: 'allow' },
    sudo: true,
  });
});

test("zod's schema of a record is honoured, for its keys too", () => {
  const shape = {
    env: z.record(z.string(), z.number()),
    ids: z.record(z.string().regex(/^[a-z]+$/), z.number()),
  };
  const profile = profileOf(z.toJSONSchema(z.object(shape).partial()));
  expect(metadataOf(decodeHeader('env: {1: 2}\nids: {a: 1}', profile))).toEqual({
    env: { 1: 2 },
    ids: { a: 1 },
  });
  const result = decodeHeader('env: {a: x}\nids: {SECRET: 1}', profile);
  expect(faultsOf(result)).toEqual(['2:10 invalid-type env', '3:7 invalid-value ids']);
  expect(result.diagnostics.map(formatDiagnostic).join()).not.toContain('SECRET');
});

test('a pattern sees only bounded text', () => {
  const decode = (length, bounds) =>
    decodeHeader(`v: ${'a'.repeat(length)}`, withField({ pattern: '^a+$', ...bounds }));
  expect(decode(4096).ok).toBe(true);
  expect(onlyDiagnosticOf(decode(4097)).expected).toMatch(/at most 4,?096 characters/);
  expect(decode(4097, { maxLength: 5000 }).ok).toBe(true);
});

describe('with a base', () => {
  test("a closed schema keeps the base's keys and rules, and can require one", () => {
    const profile = profileOf({ required: ['allowed-tools'], additionalProperties: false }, 'skill');
    expect(metadataOf(decodeHeader('name: a\nallowed-tools: Read Grep', profile))).toEqual({
      name: 'a',
      'allowed-tools': ['Read', 'Grep'],
    });
    expect(faultsOf(decodeHeader('model: a\nteam: b', profile))).toEqual([
      '2:8 invalid-value model',
      '3:1 unknown-field',
      '4:1 missing-field allowed-tools',
    ]);
  });

  test('a replaced key keeps its authority, and a new one takes what it is given', () => {
    const properties = { tools: { type: 'array' }, hosts: { 'x-authority': 'grant' } };
    const fields = fieldsOf(profileOf({ properties }, profiles.agent));
    expect(['tools', 'hosts'].map((key) => fields.get(key).meaning.authority.kind)).toEqual([
      'allow-list',
      'grant',
    ]);
  });
});

test('the fixer quotes a field that is marked as free text', () => {
  const profile = withField({ type: 'string', 'x-free-text': true });
  const { content } = fixFrontmatter({ source: 'a.md', content: fileWith('v: a: b'), profile });
  expect(content).toBe(fileWith('v: "a: b"'));
});

test("zod's URL, formats and discriminated union are honoured", () => {
  const on = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('cron'), at: z.string() }),
    z.object({ kind: z.literal('hook'), url: z.url(), owner: z.email().optional() }),
  ]);
  const profile = profileOf(z.toJSONSchema(z.object({ on })));
  expect(metadataOf(decodeHeader('on: {kind: hook, url: "https://example.com"}', profile)).on.kind).toBe(
    'hook',
  );
  expect(faultsOf(decodeHeader('on: {kind: hook, url: example.com, owner: a}', profile))).toEqual([
    '2:23 invalid-value on.url',
    '2:43 invalid-value on.owner',
  ]);
  expect(onlyDiagnosticOf(decodeHeader('on: {kind: corn}', profile)).expected).toBe('one of "cron", "hook"');

  const atTheTop = profileOf(z.toJSONSchema(on));
  expect(metadataOf(decodeHeader('kind: cron\nat: noon', atTheTop))).toEqual({ kind: 'cron', at: 'noon' });
  expect(faultsOf(decodeHeader('kind: cron', atTheTop))).toEqual(['3:1 missing-field at']);
});

test("a key that is taken out of a built-in profile's closed schema is refused", () => {
  const {
    properties: { permissionMode: _, ...properties },
    ...rest
  } = toJsonSchema('claude-agent');
  const profile = profileOf({ ...rest, properties, additionalProperties: false });
  const header = 'name: a\ndescription: b';
  expect([header, `${header}\npermissionMode: plan`].map((each) => decodeHeader(each, profile).ok)).toEqual([
    true,
    false,
  ]);
});
