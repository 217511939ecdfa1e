import fc from 'fast-check';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import { plainValue } from '../../src/authority/values.js';
import { childOf } from '../../src/core/header/tree.js';
import { parseSource } from '../../src/core/source.js';

const parse = (text, format = 'toml') => parseSource(text, format, new Set());
const lineOf = (text, { start }) => text.slice(0, start).split('\n').length;

const SAMPLE = `top = "a" # A comment.
dotted.'quoted key'.deep = [1, 2.5, true, { inline.key = 1979-05-27 }]

[[hooks.Stop]]
matcher = 'x'

[servers.notes]
command = """
two
lines"""

[[hooks.Stop.hooks]]
command = "first"

[[hooks.Stop]]

[servers]
__proto__ = "plain"
`;

test('tables that are spread over a file become one tree', () => {
  expect(JSON.stringify(plainValue(parse(SAMPLE).root))).toBe(
    JSON.stringify({
      top: 'a',
      dotted: { 'quoted key': { deep: [1, 2.5, true, { inline: { key: '1979-05-27' } }] } },
      hooks: { Stop: [{ matcher: 'x', hooks: [{ command: 'first' }] }, {}] },
      servers: { notes: { command: 'two\nlines' }, ['__proto__']: 'plain' },
    }),
  );
});

test.each([SAMPLE, `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`])('each value keeps its place', (text) => {
  const { root } = parse(text);
  const at = (path) => path.split('.').reduce(childOf, root);
  const command = at('hooks.Stop.0.hooks.0.command');
  expect(text.slice(command.start, command.end)).toBe('"first"');
  expect(
    ['top', 'hooks.Stop.0', 'servers.notes', 'hooks.Stop.1'].map((path) => lineOf(text, at(path))),
  ).toEqual([1, 4, 7, 15]);
  expect(plainValue(root)).toEqual(plainValue(parse(SAMPLE).root));
});

test("the tree has the data that the parser's own conversion gives", () => {
  const key = fc
    .array(fc.constantFrom('a', 'b', '"c"'), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('.'));
  const shapes = fc.constantFrom('[K]', '[[K]]', 'K = 1', 'K = { a.b = [] }', 'K = [{ c = "x" }]');
  const line = fc.tuple(shapes, key).map(([shape, name]) => shape.replace('K', name));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), (lines) => {
      const text = lines.join('\n');
      const { root, fault } = parse(text);
      if (fault) expect(() => parseTOML(text)).toThrow();
      else expect(plainValue(root)).toEqual(getStaticTOMLValue(parseTOML(text)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['toml', 'b = HUSH', /text has no quotes/],
  ['toml', 'b = [HUSH]', /text has no quotes/],
  ['toml', 'b =\nHUSH = 1', /no value/],
  ['toml', 'b = "HUSH\nc = 1', /string is not closed/],
  ['toml', 'b = "HUSH" c', /more follows/],
  ['toml', 'b = "C:\\UHUSH"', /backslash/],
  ['toml', 'b = [1', /bracket is not closed/],
  ['toml', 'b: HUSH', /colon/],
  ['toml', 'a = 2', /defined twice/],
  ['toml', '// HUSH', /starts with \/\//],
  ['toml', '# HUSH\u0001', /control character/],
  ['toml', 'b = 1\rc = 1', /lone carriage return/],
  ['toml', 'b = \u201cHUSH\u201d', /curly/],
  ['toml', 'b =\u00a01', /no-break space/],
  ['toml', 'b = True', /capital letter/],
  ['toml', '<<<<<<< HUSH', /merge conflict/],
  ['json', '"b":\u00a01}', /no-break space/],
  ['json', '"b": true\u00a0}', /no-break space/],
  ['json', '\u200b"b": 1}', /invisible/],
  ['json', '# HUSH\n"b": 1}', /comment that starts with #/],
  ['jsonc', '"b": 1 # HUSH\n}', /comment that starts with #/],
  ['json', '"b": True}', /True or False/],
  ['json', '"b": [None]}', /word for null/],
])('broken %s names the line and the cause of %j, and quotes nothing', (format, second, cause) => {
  const text = `${format === 'toml' ? 'a = 1' : '{'}\n${second}`;
  const { fault } = parse(text, format);
  expect([lineOf(text, fault.at), fault.message]).toEqual([2, expect.stringMatching(cause)]);
  expect(JSON.stringify(fault)).not.toContain('HUSH');
});

test.each([
  ['toml', 'brackets', `a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['toml', 'braces', `a = ${'{ a = '.repeat(101)}1${' }'.repeat(101)}`],
  ['toml', 'dotted keys', `${'a.'.repeat(200)}a = 1`],
  ['toml', 'a long string', `a = "${'x'.repeat(100_001)}"`],
  ['toml', 'a string that overflows the parser', `a = "${'x'.repeat(240_000)}"`],
  ['toml', 'a long file', '\n'.repeat(250_001)],
  ['json', 'brackets', '['.repeat(200_000)],
])('%s with %s is past a limit', (format, _, text) => {
  expect(parse(text, format).fault.code).toBe('limit-exceeded');
});

test('a string of escaped quotes within the limit is read', () => {
  expect(plainValue(parse(`a = "${'\\"'.repeat(100_000)}"`).root)).toEqual({ a: '"'.repeat(100_000) });
});

test('a JSON file that must be a list has it under "items", and keeps the keys of a map', () => {
  const [list, map] = ['[1]', '{"a": 1}'].map((text) => parse(text, 'json-list'));
  expect([plainValue(list.root), list.fault]).toEqual([{ items: [1] }, undefined]);
  expect([plainValue(map.root), map.fault.expected]).toEqual([{ a: 1 }, 'a JSON list']);
});
