import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { D, defineProfile, toJsonSchema } from '../../src/index.js';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

/** The value starts at 2:4. */
const decodeValue = (decoder, typed) =>
  decodeHeader(`v: ${typed}`, defineProfile({ name: 'one-field', fields: { v: decoder } }));

const WRONG_TYPE = ['2:4 invalid-type v'];
const WRONG_VALUE = ['2:4 invalid-value v'];

const even = D.refine(D.integer, (value) => value % 2 === 0, 'an even number');
const point = D.struct({ x: D.required(D.number), y: D.number });
const trigger = D.discriminatedUnion('kind', {
  cron: D.exact({ at: D.required(D.string) }),
  push: D.struct({ branch: D.withDefault(D.string, 'main') }),
});

// For each combinator: what it reads values as, and what it refuses them with.
const CASES = {
  string: {
    decoder: D.string,
    reads: { a: 'a', '""': '' },
    refuses: { 1: WRONG_TYPE, '~': WRONG_TYPE, '[a]': WRONG_TYPE },
  },
  nonEmptyString: {
    decoder: D.nonEmptyString,
    reads: { a: 'a' },
    refuses: { '""': WRONG_VALUE, true: WRONG_TYPE },
  },
  boolean: {
    decoder: D.boolean,
    reads: { true: true, false: false },
    refuses: { yes: WRONG_TYPE, '[true]': WRONG_TYPE },
  },
  looseBoolean: {
    decoder: D.looseBoolean,
    reads: { on: true, 0: false },
    refuses: { maybe: WRONG_TYPE, '[on]': WRONG_TYPE },
  },
  number: {
    decoder: D.number,
    reads: { 0: 0, '-1.5': -1.5, '0o17': 15 },
    refuses: { '.nan': WRONG_VALUE, '-.inf': WRONG_VALUE, '"1"': WRONG_TYPE, '[1]': WRONG_TYPE },
  },
  integer: {
    decoder: D.integer,
    reads: { 0: 0, '-9007199254740991': 1 - 2 ** 53 },
    refuses: { '0.5': WRONG_VALUE, '-9007199254740992': WRONG_VALUE, one: WRONG_TYPE },
  },
  literal: {
    decoder: D.literal('auto', 0, false),
    reads: { auto: 'auto', 0: 0, false: false },
    refuses: { '"0"': WRONG_VALUE, 1: WRONG_VALUE, true: WRONG_VALUE, '~': WRONG_TYPE, '[auto]': WRONG_TYPE },
  },
  scalarText: {
    decoder: D.scalarText,
    reads: { '1.10': '1.10', TRUE: 'TRUE', "'a'": 'a' },
    refuses: { '~': WRONG_TYPE, '{}': WRONG_TYPE },
  },
  hint: {
    decoder: D.hint,
    reads: { '[a, b]': '[a, b]', a: 'a' },
    refuses: { 1: WRONG_TYPE, '{a}': WRONG_TYPE },
  },
  stringList: {
    decoder: D.stringList,
    reads: { 'a b': ['a', 'b'], '[a b]': ['a b'] },
    refuses: { 'a,': WRONG_VALUE, 1: WRONG_TYPE },
  },
  denyList: {
    decoder: D.denyList,
    reads: { 'a b': ['a', 'b'] },
    refuses: { 'a b, c': WRONG_VALUE, 1: WRONG_TYPE },
  },
  globList: {
    decoder: D.globList,
    reads: { 'a b,c{d,e}': ['a b', 'c{d,e}'] },
    refuses: { 'a{': WRONG_VALUE, 1: WRONG_TYPE },
  },
  array: {
    decoder: D.array(D.number),
    reads: { '[]': [], '[2, 1]': [2, 1] },
    refuses: {
      1: WRONG_TYPE,
      '{}': WRONG_TYPE,
      '[a, 1, .inf]': ['2:5 invalid-type v', '2:11 invalid-value v'],
    },
  },
  record: {
    decoder: D.record(D.number),
    reads: { '{}': {}, '{a: 1, 2: 3}': { a: 1, 2: 3 } },
    refuses: { '[]': WRONG_TYPE, '{a: x, b: 1, c: y}': ['2:8 invalid-type v', '2:20 invalid-type v'] },
  },
  scalars: {
    decoder: D.scalars,
    reads: { '{a: 1, b: [2], c: ~}': { a: 1 } },
    refuses: { '[]': WRONG_TYPE, '{a: .nan}': ['2:8 invalid-value v'] },
  },
  json: {
    decoder: D.json,
    reads: { '~': null, '""': '', '[1, {a: [true, ~]}, b: c]': [1, { a: [true, null] }, { b: 'c' }] },
    refuses: { '.inf': WRONG_VALUE, '[{a: .nan}]': ['2:9 invalid-value v'] },
  },
  struct: {
    decoder: D.struct({ from: point, via: D.array(point) }),
    reads: {
      '{}': {},
      '{from: {x: 1, z: a}, via: [{y: 2, x: 3}]}': { from: { x: 1 }, via: [{ x: 3, y: 2 }] },
    },
    refuses: {
      '[]': WRONG_TYPE,
      '{from: 1}': ['2:11 invalid-type v.from'],
      '{from: {y: a, x: b}}': ['2:15 invalid-type v.from.y', '2:21 invalid-type v.from.x'],
      '{via: [{y: a}]}': ['2:11 missing-field v.via.x', '2:15 invalid-type v.via.y'],
    },
  },
  required: {
    decoder: D.struct({ constructor: D.required(D.json) }),
    reads: { '{constructor: ~}': { constructor: null }, '{constructor: false}': { constructor: false } },
    refuses: { '{}': ['2:4 missing-field v.constructor'] },
  },
  exact: {
    decoder: D.exact({ x: D.required(D.number), y: D.number }),
    reads: { '{x: 1}': { x: 1 } },
    refuses: { '[]': WRONG_TYPE, '{x: 1, z: 2}': ['2:11 unknown-field v'] },
  },
  describe: {
    decoder: D.describe(even, { description: 'How many.', authority: 'ceiling' }),
    reads: { 2: 2 },
    refuses: { 3: WRONG_VALUE, two: WRONG_TYPE },
  },
  standard: {
    decoder: D.standard(z.array(z.string())),
    reads: { '[a]': ['a'] },
    refuses: { a: WRONG_VALUE, '[a, 1]': ['2:8 invalid-value v'], '[.nan]': ['2:5 invalid-value v'] },
  },
  refine: {
    decoder: even,
    reads: { 2: 2 },
    refuses: { 3: WRONG_VALUE, two: WRONG_TYPE },
  },
  map: {
    decoder: D.map(D.string, (text) => text.length),
    reads: { abc: 3, '""': 0 },
    refuses: { 1: WRONG_TYPE },
  },
  nullable: {
    decoder: D.nullable(even),
    reads: { 2: 2, '~': null, '': null },
    refuses: { 3: WRONG_VALUE, '"null"': WRONG_TYPE },
  },
  withDefault: {
    decoder: D.struct({ x: D.withDefault(even, 4), y: D.withDefault(D.hint, 'none') }),
    reads: { '{}': { x: 4, y: 'none' }, '{x: 0, y: ~}': { x: 0, y: 'none' } },
    refuses: { '{x: 3}': ['2:8 invalid-value v.x'], '{x: ~}': ['2:8 invalid-type v.x'] },
  },
  discriminatedUnion: {
    decoder: trigger,
    reads: {
      '{at: noon, kind: cron}': { kind: 'cron', at: 'noon' },
      '{kind: push, at: 1}': { kind: 'push', branch: 'main' },
    },
    refuses: {
      cron: WRONG_TYPE,
      '{at: noon}': ['2:4 missing-field v.kind'],
      '{kind: constructor}': ['2:11 invalid-value v.kind'],
      '{kind: cron}': ['2:4 missing-field v.at'],
      '{kind: cron, at: noon, branch: a}': ['2:27 unknown-field v'],
    },
  },
  union: {
    decoder: D.union(even, D.literal('auto'), D.array(D.boolean), point),
    reads: { 2: 2, auto: 'auto', '[true]': [true], '{x: 1}': { x: 1 } },
    refuses: {
      true: WRONG_TYPE,
      3: WRONG_VALUE,
      '[true, 1]': ['2:11 invalid-type v'],
      '{y: 1}': ['2:4 missing-field v.x'],
    },
  },
};

test('every combinator has cases', () => {
  expect(Object.keys(D).toSorted()).toEqual(Object.keys(CASES).toSorted());
});

describe.each(Object.entries(CASES))('D.%s', (_, { decoder, reads, refuses }) => {
  test.each(Object.entries(reads))('reads %s', (typed, value) => {
    expect(metadataOf(decodeValue(decoder, typed))).toEqual({ v: value });
  });

  test.each(Object.entries(refuses))('refuses %s', (typed, faults) => {
    expect(faultsOf(decodeValue(decoder, typed))).toEqual(faults);
  });
});

test.each([
  ['a string', D.string],
  ['a non-empty string', D.nonEmptyString],
  ['true or false', D.boolean],
  ['a number', D.number],
  ['"a"', D.literal('a')],
  ['one of "a", 1, true', D.literal('a', 1, true)],
  ['a string, number or boolean', D.scalarText],
  ['a string', D.hint],
  ['a list', D.array(D.string)],
  ['a map', D.record(D.string)],
  ['a map', D.scalars],
  ['a map', point],
  ['a JSON value', D.json],
  ['"a"', D.literal('a')],
  ['one of "a", 1', D.literal('a', 1)],
  ['an even number', even],
  ['a number', D.map(D.number, String)],
  ['a number or a map', D.union(D.number, point, D.scalars)],
])('a missing key is expected to be %s', (expected, decoder) => {
  expect(onlyDiagnosticOf(decodeValue(D.struct({ key: D.required(decoder) }), '{}')).expected).toBe(expected);
});

describe('a union', () => {
  const oneOrEven = D.union(D.literal(1), even, D.boolean);

  test('gives what the first member to accept gives', () => {
    const decoder = D.union(
      D.number,
      D.map(D.string, (text) => `first ${text}`),
      D.string,
    );
    expect(metadataOf(decodeValue(decoder, 'a'))).toEqual({ v: 'first a' });
  });

  test.each([
    ['no member takes the type', oneOrEven, 'a', 'invalid-type', '1 or an even number or true or false'],
    ['two members take the type', oneOrEven, '3', 'invalid-value', '1 or an even number or true or false'],
    [
      'one member takes the type',
      D.union(D.boolean, even),
      '3',
      'invalid-value',
      'true or false or an even number',
    ],
    [
      'a word is wrong',
      D.union(D.number, D.literal('never')),
      'nevr',
      'invalid-value',
      'a number or "never"',
    ],
    ['null is a member', D.union(D.number, D.literal(null)), 'a', 'invalid-type', 'a number or null'],
    ['it is nullable', D.nullable(D.string), '1', 'invalid-type', 'a string or null'],
    ['its key is wrong', trigger, '{kind: corn}', 'invalid-value', 'one of "cron", "push"'],
  ])('gives one diagnostic when %s', (_, decoder, typed, code, expected) => {
    expect(onlyDiagnosticOf(decodeValue(decoder, typed))).toMatchObject({ code, expected });
  });
});

describe('a union of maps reports the faults of its nearest member', () => {
  const local = D.struct({ type: D.literal('stdio'), command: D.required(D.string), timeout: D.integer });
  const remote = D.struct({
    type: D.literal('http', 'sse'),
    url: D.required(D.string),
    port: D.required(D.integer),
  });

  test.each([
    ['its tag', '{type: sse, timeout: 5}', ['2:4 missing-field v.url', '2:4 missing-field v.port']],
    ['its tag', '{type: stdio, url: a, port: 1}', ['2:4 missing-field v.command']],
    ['the keys that it owns', '{url: 1}', ['2:4 missing-field v.port', '2:10 invalid-type v.url']],
    ['the fewest faults', '{}', ['2:4 missing-field v.command']],
  ])('by %s: %s', (_, typed, faults) => {
    for (const server of [
      D.union(local, remote),
      D.union(remote, local),
      D.union(D.union(D.string, remote), local),
    ]) {
      expect(faultsOf(decodeValue(server, typed))).toEqual(faults);
    }
  });

  test('and so does a union of lists', () => {
    const list = D.union(D.array(D.number), D.array(D.string));
    expect(faultsOf(decodeValue(list, '[a, 1, b]'))).toEqual(['2:8 invalid-type v']);
  });
});

test('a conversion that throws does not blame the type', () => {
  const url = D.map(D.string, (text) => new URL(text));
  expect(onlyDiagnosticOf(decodeValue(url, 'a')).expected).toBe('a value that the profile can convert');
});

describe.each([
  ['refine', (callback) => D.refine(D.string, callback, 'a URL')],
  ['map', (callback) => D.map(D.string, callback)],
])('the callback of %s', (_, build) => {
  test('gets the decoded value alone, and only if there is one', () => {
    const callback = vi.fn(() => true);
    decodeValue(D.array(build(callback)), '[1, a]');
    expect(callback.mock.calls).toEqual([['a']]);
  });

  test('refuses the value by throwing, and its error is not quoted', () => {
    const throwing = build((value) => {
      throw new Error(`Cannot read ${value}`);
    });
    const result = decodeValue(throwing, 'a');
    expect(faultsOf(result)).toEqual(WRONG_VALUE);
    expect(JSON.stringify(result)).not.toContain('Cannot read');
  });
});

test.each([
  ['{a: 1}', D.exact({}), 'no keys', /Check the spelling/],
  ['{a: 1}', D.exact({ b: D.json, metadata: D.json }), 'only the keys b, metadata', /under "metadata"/],
  ['a', D.map(D.string, JSON.parse), 'a value that the profile can convert', /converting it failed/],
  ['[{a: 1, b c: 2}]', D.stringList, 'a non-empty string', /in quotes/],
  ['{a: b}', D.record(D.number), 'a number', /digits alone/],
  ['a', D.record(D.number), 'a map', /entries/],
  ['1', D.string, 'a string', /as a number/],
  ['a', D.boolean, 'true or false', /without quotes/],
  ['[]', D.scalarText, 'a string, number or boolean', /as a list/],
])('%j is refused with a hint', (typed, decoder, expected, hint) => {
  expect(onlyDiagnosticOf(decodeValue(decoder, typed))).toMatchObject({
    expected,
    hint: expect.stringMatching(hint),
  });
});

test.each([
  ['a list', D.array(D.json)],
  ['a map', D.record(D.json)],
  ['a map', D.scalars],
  ['a map', D.struct({})],
  ['a JSON value', D.json],
  ['a number', D.number],
  ['a string', D.hint],
  ['true or false', D.boolean],
  ['a string, number or boolean', D.scalarText],
])('a missing key was to be %s', (expected, decoder) => {
  expect(onlyDiagnosticOf(decodeValue(D.struct({ a: D.required(decoder) }), '{}')).expected).toBe(expected);
});

test('a loose boolean may be a YAML boolean', () => {
  expect(['true', 'false'].map((typed) => metadataOf(decodeValue(D.looseBoolean, typed)).v)).toEqual([
    true,
    false,
  ]);
});

describe('the JSON Schema', () => {
  const [STRING, NUMBER, BOOLEAN] = ['string', 'number', 'boolean'].map((type) => ({ type }));
  const FILLED = { ...STRING, minLength: 1 };
  const schemaOf = (v) => toJsonSchema(defineProfile({ name: 'a', fields: { v } })).properties.v;

  test.each([
    ['array', D.array(D.integer), { type: 'array', items: { type: 'integer' } }],
    ['record', D.record(D.boolean), { type: 'object', additionalProperties: BOOLEAN }],
    ['scalars', D.scalars, { type: 'object', additionalProperties: {} }],
    ['literal', D.literal('a', 1), { enum: ['a', 1] }],
    ['stringList', D.stringList, { anyOf: [{ type: 'array', items: FILLED }, FILLED] }],
    ['scalarText', D.scalarText, { anyOf: [STRING, NUMBER, BOOLEAN] }],
    ['hint', D.hint, { anyOf: [STRING, { type: 'null' }, { type: 'array', items: {} }] }],
    ['exact', D.exact({}), { type: 'object', properties: {}, additionalProperties: false }],
    [
      'looseBoolean',
      D.looseBoolean,
      {
        anyOf: [
          BOOLEAN,
          { ...STRING, pattern: expect.stringContaining('[Oo][Nn]') },
          { type: 'integer', minimum: 0, maximum: 1 },
        ],
      },
    ],
  ])('of %s', (_, decoder, schema) => expect(schemaOf(decoder)).toEqual(schema));

  test('of a flag that may be quoted', () => {
    expect(toJsonSchema('claude-agent').properties.background.anyOf).toEqual([
      BOOLEAN,
      { ...STRING, pattern: '^(true|false)$' },
    ]);
  });
});

test.each([
  ['parentheses', D.stringList, 'a('],
  ['braces', D.globList, 'a{'],
])('a list needs balanced %s', (brackets, decoder, typed) => {
  expect(onlyDiagnosticOf(decodeValue(decoder, typed)).expected).toBe(`balanced ${brackets}`);
});

describe('a default', () => {
  const decodeEmpty = (v) => metadataOf(decodeHeader('a: 1', defineProfile({ name: 'p', fields: { v } })));

  test('stays through the combinators that wrap it', () => {
    const seconds = D.describe(D.nullable(D.withDefault(D.integer, 5)), { description: 'How long.' });
    expect(decodeEmpty(D.map(seconds, (value) => value * 1000))).toEqual({ v: 5000 });
  });

  test('is not shared between two results', () => {
    const v = D.withDefault(D.json, { hosts: [] });
    decodeEmpty(v).v.hosts.push('leaked');
    expect(decodeEmpty(v)).toEqual({ v: { hosts: [] } });
  });
});

test('a member of a discriminated union may read the key itself, or be another union', () => {
  const decoder = D.discriminatedUnion('type', {
    own: D.standard(z.strictObject({ type: z.literal('own') })),
    counts: D.record(D.integer),
    trigger,
  });
  for (const v of [
    { type: 'own' },
    { type: 'counts', a: 1 },
    { type: 'trigger', kind: 'cron', at: 'noon' },
  ]) {
    expect(metadataOf(decodeValue(decoder, JSON.stringify(v)))).toEqual({ v });
  }
});
