import { describe, expect, test } from 'vitest';
import { decodeHeader, faultsOf, metadataOf } from './helpers.js';

describe('text', () => {
  test.each([
    ['plain words  # and a comment', 'plain words'],
    ['one\n  two', 'one two'],
    ["'it''s'", "it's"],
    ['"a\\tb\\u00e9"', 'a\tbé'],
    ['" "', ' '],
    ['|\n  one\n  two', 'one\ntwo\n'],
    ['>-\n  one\n  two', 'one two'],
    ['"12"', '12'],
    // YAML 1.1 would give these other types.
    ['no', 'no'],
    ['2026-01-31', '2026-01-31'],
    ['1:30', '1:30'],
    ['1_000', '1_000'],
  ])('reads %j', (typed, description) => {
    expect(metadataOf(decodeHeader(`description: ${typed}`))).toStrictEqual({ description });
  });
});

describe.each(['disable-model-invocation', 'user-invocable', 'invocable'])('the flag %s', (key) => {
  test.each([
    ['true', true],
    ['True', true],
    ['TRUE', true],
    ['false', false],
    ['False', false],
    ['FALSE', false],
  ])('reads %s', (typed, value) => {
    expect(metadataOf(decodeHeader(`${key}: ${typed}`))).toStrictEqual({ [key]: value });
  });

  test.each([
    'treu',
    'flase',
    'tRUE',
    'yes',
    'no',
    'on',
    'off',
    '"true"',
    "'false'",
    '1',
    '0',
    '""',
    'true,',
  ])('fails on %s, and never becomes false', (typed) => {
    expect(faultsOf(decodeHeader(`${key}: ${typed}`))).toEqual([`2:${key.length + 3} invalid-type ${key}`]);
  });
});

describe('a flag of claude-skill', () => {
  const decodeFlag = (typed) => decodeHeader(`background: ${typed}`, 'claude-skill');

  test.each(['true', 'yes', 'YES', 'on', 'oN', '1'])('reads %s as true', (typed) => {
    expect(metadataOf(decodeFlag(typed))).toStrictEqual({ background: true });
  });

  test.each(['false', 'no', 'No', 'off', 'OFF', '0'])('reads %s as false', (typed) => {
    expect(metadataOf(decodeFlag(typed))).toStrictEqual({ background: false });
  });

  test.each(['treu', 'y', 'n', 'eyes', 'only', 'nope', 'takeoff', '2', '10', '01', '1.0', '""'])(
    'fails on %s',
    (typed) => {
      expect(faultsOf(decodeFlag(typed))).toEqual(['2:13 invalid-type background']);
    },
  );
});

describe.each(['agent', 'claude-agent'])('maxTurns in %s', (profile) => {
  const decodeTurns = (typed) => decodeHeader(`maxTurns: ${typed}\nname: a\ndescription: b`, profile);

  test.each([
    ['1', 1],
    ['+12', 12],
    ['12.0', 12],
    ['1e3', 1000],
    ['0x10', 16],
    ['010', 10],
    ['9007199254740991', 2 ** 53 - 1],
  ])('reads %s', (typed, turns) => {
    expect(metadataOf(decodeTurns(typed)).maxTurns).toBe(turns);
  });

  test.each([
    ['zero', '0', 'invalid-value'],
    ['negative zero', '-0', 'invalid-value'],
    ['a negative', '-3', 'invalid-value'],
    ['a fraction', '2.5', 'invalid-value'],
    ['a fraction below one', '0.5', 'invalid-value'],
    ['NaN', '.nan', 'invalid-value'],
    ['infinity', '.inf', 'invalid-value'],
    ['negative infinity', '-.inf', 'invalid-value'],
    ['2^53', '9007199254740992', 'invalid-value'],
    ['an overflow', '1e999', 'invalid-value'],
    ['quoted digits', '"12"', 'invalid-type'],
    ['digits and letters', '12abc', 'invalid-type'],
    ['grouped digits', '1_000', 'invalid-type'],
  ])('refuses %s', (_, typed, code) => {
    expect(faultsOf(decodeTurns(typed))).toEqual([`2:11 ${code} maxTurns`]);
  });
});

describe('argument-hint', () => {
  test.each([
    ['<file> [options]', '<file> [options]'],
    ['"[a] [b]"', '[a] [b]'],
    ['[file]', '[file]'],
    ['[]', '[]'],
    ['[ a,"b" , 1.0, [c] ] # comment', '[ a,"b" , 1.0, [c] ]'],
    ['[branch: main]', '[branch: main]'],
  ])('reads %j', (typed, hint) => {
    expect(metadataOf(decodeHeader(`argument-hint: ${typed}`))).toStrictEqual({ 'argument-hint': hint });
  });

  test.each(['', '""', 'null', '~'])('is left out for %j', (typed) => {
    expect(metadataOf(decodeHeader(`argument-hint: ${typed}`))).toStrictEqual({});
  });

  test.each([
    ['[a,\n  b]', '2:16'],
    ['\n  - a', '3:3'],
    ['0', '2:16'],
    ['false', '2:16'],
  ])('refuses %j', (typed, place) => {
    expect(faultsOf(decodeHeader(`argument-hint: ${typed}`))).toEqual([
      `${place} invalid-type argument-hint`,
    ]);
  });
});

describe('the metadata of a skill', () => {
  test.each([
    ['{}', {}],
    ['{a: text, b: "", c: 0, d: -1.5, e: false}', { a: 'text', b: '', c: 0, d: -1.5, e: false }],
    ['{a: [1], b: {c: .nan}, d: null, e, f: kept}', { f: 'kept' }],
    ['{1.0: a, true: b, null: c}', { '1.0': 'a', true: 'b', null: 'c' }],
  ])('reads %s', (typed, metadata) => {
    expect(metadataOf(decodeHeader(`metadata: ${typed}`))).toStrictEqual({ metadata });
  });

  test('refuses each number that is not finite, and names no key of the file', () => {
    expect(faultsOf(decodeHeader('metadata:\n  a: .inf\n  b: 1\n  c: .nan\n  d: -1e999'))).toEqual([
      '3:6 invalid-value metadata',
      '5:6 invalid-value metadata',
      '6:6 invalid-value metadata',
    ]);
  });
});

test.each(['skill', 'claude-skill', 'agentskills'])(
  'in %s, __proto__ is an ordinary key of metadata',
  (profile) => {
    const header = 'name: a\ndescription: b\nmetadata: {__proto__: x, constructor: y}';
    const { metadata } = metadataOf(decodeHeader(header, profile));
    expect(Object.entries(metadata)).toEqual([
      ['__proto__', 'x'],
      ['constructor', 'y'],
    ]);
    expect(Object.getPrototypeOf(metadata)).toBe(Object.prototype);
  },
);
