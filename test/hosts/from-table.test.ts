import { expect, test } from 'vitest';
import { INTERNAL, run } from '../../src/core/decoders/core.js';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { faultsOf } from '../../src/core/diagnostics/fault.js';
import { parseJson } from '../../src/core/json.js';
import { fromTable } from '../../src/hosts/from-table.js';

const nodeOf = (value) => parseJson(JSON.stringify(value)).root;
const from = (file, meanings, more) =>
  fromTable({ name: 'toy', table: { version: '1.2', types: { file, ...more } }, type: 'file', meanings });
const wishes = (type, value) =>
  faultsOf(run(from(type).decoder, nodeOf(value))).map(({ field, expected }) =>
    [field, expected].join(' ').trim(),
  );

const handler = (type, key) => ({ keys: { type: { values: [type] }, [key]: 'string' }, required: [key] });
const HANDLERS = { anyOf: [handler('command', 'command'), handler('http', 'url')] };

test.each([
  [{ values: ['a', 'b'] }, 'a', 'c', 'one of "a", "b" (as of version 1.2)'],
  [{ number: { integer: true, minimum: 1, maximum: 9 } }, 9, 1.5, 'a whole number from 1 up to 9'],
  [{ number: { minimum: Number.MIN_VALUE } }, 0.1, 0, 'a number above 0'],
  ['url', 'https://a.example', 'a.example', 'a URL'],
  [{ list: 'string', minItems: 1 }, ['a'], [], 'a list that is not empty'],
  [{ record: 'any', keyPattern: '^a' }, { ab: 1 }, { b: 1 }, 'a key that matches /^a/'],
  [{ keys: { a: 'any' }, closed: true }, { a: 1 }, { b: 1 }, 'only the keys a'],
  [{ keys: { a: 'any' }, rest: 'boolean' }, { a: 1, b: true }, { b: 1 }, 'true or false'],
  [{ anyOf: ['boolean', 'null'] }, null, 1, 'true or false or null'],
  [HANDLERS, { command: 'a' }, { type: 'http', command: 'a' }, 'url a string'],
  [
    HANDLERS,
    { type: 'http', url: 'a' },
    { type: 'ftp' },
    'type one of "command", "http" (as of version 1.2)',
  ],
])('%j takes %j, and not %j', (type, good, bad, wish) => {
  expect(wishes(type, good)).toEqual([]);
  expect(wishes(type, bad)).toEqual([wish]);
});

test('a forgiven value is kept as written, and is told apart from a refused one', () => {
  const { decoder, ignoredValues } = from({ keys: { a: { forgiving: 'string' }, b: 'string' } });
  expect(run(decoder, nodeOf({ a: [1] }))).toEqual({ ok: true, value: { a: [1] } });
  expect(ignoredValues(nodeOf({ a: 1, b: 1 }))).toMatchObject([{ field: 'a' }]);
});

test('a key that the table lacks is kept at any depth', () => {
  const value = { a: { b: 'c', novel: [1] } };
  expect(run(from({ keys: { a: { keys: { b: 'string' } } } }).decoder, nodeOf(value))).toEqual({
    ok: true,
    value,
  });
});

test('a meaning applies at its own path, even where a type is shared', () => {
  const file = { keys: { a: '#part', b: '#part' } };
  const { profile } = from(file, { 'a.x': { holds: 'command' } }, { part: { keys: { x: 'string' } } });
  const meaningIn = (key) => fieldsOf(profile).get(key).shape.fields.get('x').meaning;
  expect([meaningIn('a'), meaningIn('b')]).toEqual([{ holds: 'command' }, {}]);
});

test('nothing is built before its first use, when a meaning for a key that the table lacks is an error', () => {
  const { decoder } = from({ keys: { a: 'string' } }, { 'a gone': { holds: 'command' } });
  expect(() => decoder[INTERNAL]).toThrow('lacks gone');
});
