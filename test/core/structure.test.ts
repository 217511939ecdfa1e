import { describe, expect, test } from 'vitest';
import { parseHeader } from '../../src/core/header/parse.js';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

describe('yaml-syntax', () => {
  test.each([
    ['a second colon', 'description: Use when: asked', '2:14', /one key and one value/],
    ['a reserved character', 'name: @team', '2:7', /reserved character/],
    ['a lone star', 'note: *', '2:7', /starts with \*/],
    ['a glob', 'note: **/*.ts', '2:7', /starts with \*/],
    ['text after a quoted phrase', 'name: "a" b', '2:11', /nothing more/],
    ['a stray bracket', 'name: a\n]', '3:1', /nothing more/],
    ['an unknown escape', 'name: "a\\qb"', '2:9', /valid escape/],
    ['a tab as indentation', 'note:\n\ta: b', '3:1', /spaces as indentation/],
    ['entries that do not line up', 'note:\n  a: 1\n b: 2', '4:1', /line up/],
    ['an unclosed bracket', 'note: [a, b\nname: a', '3:1', /brackets that close/],
    ['a line with no key', 'name: a\nmore text', '3:1', /"key: value" entry/],
    ['a key over two lines', 'more\ntext: a', '2:1', /on this line/],
    ['a block map in brackets', 'note: [a: b: c]', '2:11', /inside brackets/],
    ['a key of 1,025 characters', `${'k'.repeat(1025)}: a`, '2:1', /1,024/],
    ['the first of two errors', 'name: @a\nloop: @b', '2:7', /reserved character/],
  ])('%s', (_, header, place, expected) => {
    const result = decodeHeader(header);
    expect(faultsOf(result)).toEqual([`${place} yaml-syntax`]);
    expect(onlyDiagnosticOf(result).expected).toMatch(expected);
  });
});

describe('alias-or-merge-forbidden', () => {
  test.each([
    ['an undefined alias', 'name: *other', '2:7'],
    ['an alias, in preference to its anchor', 'note: &n a\nname: *n', '3:7'],
    ['the first of two aliases', 'note: *a\nname: *b', '2:7'],
    ['an alias in a list', 'note:\n  - [a, *b]', '3:9'],
    ['an alias as a key', '*a : b', '2:1'],
    ['an alias as the root', '*a', '2:1'],
    ['a merge key', '<<: {name: a}', '2:1'],
    ['a double-quoted merge key', '"<<": a', '2:1'],
    ['a single-quoted merge key', "'<<': a", '2:1'],
    ['an escaped merge key', '"\\x3c<": a', '2:1'],
    ['a merge key under an unowned key', 'note:\n  - <<: {a: b}', '3:5'],
  ])('%s', (_, header, place) => {
    expect(faultsOf(decodeHeader(header))).toEqual([`${place} alias-or-merge-forbidden`]);
  });
});

describe('unsupported-yaml', () => {
  test.each([
    ['an anchor', 'name: &n a', '2:7', /anchor/],
    ['an anchor on a key', '&n name: a', '2:1', /anchor/],
    ['an anchor under an unowned key', 'note: [&n a]', '2:8', /anchor/],
    ['a core tag', 'name: !!str a', '2:7', /tag/],
    ['a local tag', 'note: !include a.yaml', '2:7', /tag/],
    ['a bare tag', 'note: ! a', '2:7', /tag/],
    ['the first of two tags', 'note: !!str a\nname: !!str b', '2:7', /tag/],
    ['a directive', '%TAG ! tag:example.com,2000:\n--- \nname: a', '2:1', /directive/],
    ['a document end', 'name: a\n...', '3:1', /document marker \(\.\.\.\)/],
    ['a document start', 'name: a\n--- x', '3:1', /document marker \(---\)/],
    ['an explicit key', '? name\n: a', '2:1', /explicit/],
    ['an explicit key in braces', 'note: {? a : b}', '2:8', /explicit/],
    ['a list as a key', '[a]: b', '2:1', /text as a key/],
    ['a map as a key', 'note:\n  {a: b}: c', '3:3', /text as a key/],
  ])('%s', (_, header, place, expected) => {
    const result = decodeHeader(header);
    expect(faultsOf(result)).toEqual([`${place} unsupported-yaml`]);
    expect(onlyDiagnosticOf(result).expected).toMatch(expected);
  });

  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const named = (codes) =>
    codes.map((code) => [code.toString(16).padStart(4, '0'), String.fromCodePoint(code)]);
  const controls = range(0, 0x1f).filter((code) => code !== 0x09 && code !== 0x0a);
  const others = [0x2028, 0x2029, 0xfeff, 0xfffe, 0xffff, 0xd800, 0xdbff, 0xdc00, 0xdfff];

  test.each(named([...controls, ...range(0x7f, 0x9f), ...others]))('U+%s, unless escaped', (hex, raw) => {
    expect(faultsOf(decodeHeader(`name: "a${raw}b"`))).toEqual(['2:9 unsupported-yaml']);
    expect(faultsOf(decodeHeader(`name: a\n# ${raw}b`))).toEqual(['3:3 unsupported-yaml']);
    expect(metadataOf(decodeHeader(`name: "a\\u${hex}b"`))).toEqual({ name: `a${raw}b` });
  });

  test.each(
    named([0x09, 0x20, 0x7e, 0xa0, 0x200b, 0x2027, 0x202a, 0xd7ff, 0xe000, 0xfffd, 0x10000, 0x10ffff]),
  )('but not U+%s', (_, raw) => {
    expect(metadataOf(decodeHeader(`name: a${raw}b`))).toEqual({ name: `a${raw}b` });
  });
});

describe('duplicate-key', () => {
  test.each([
    ['an owned key', 'name: a\nname: a', '3:1 duplicate-key name'],
    ['an unowned key', 'note: a\nname: a\nnote: b', '4:1 duplicate-key'],
    ['a quoted and a plain key', 'name: a\n"name": b', '3:1 duplicate-key name'],
    ['an escaped and a plain key', 'name: a\n"n\\x61me": b', '3:1 duplicate-key name'],
    ['the second of three', 'name: a\nname: b\nname: c', '3:1 duplicate-key name'],
    ['in braces', '{name: a, name: b}', '2:11 duplicate-key name'],
    ['under an owned key', 'metadata:\n  a: 1\n  a: 2', '4:3 duplicate-key metadata'],
    ['deep under an owned key', 'metadata:\n  a:\n    - {name: 1, name: 2}', '4:17 duplicate-key metadata'],
    ['an owned name under an unowned key', 'note:\n  name: a\n  name: b', '4:3 duplicate-key'],
  ])('%s', (_, header, fault) => {
    expect(faultsOf(decodeHeader(header))).toEqual([fault]);
  });
});

describe('root-type', () => {
  test.each([
    ['a block list', '- a\n- b', '2:1'],
    ['an empty list', '[]', '2:1'],
    ['text', '# comment\n  just words', '3:3'],
    ['an empty string', '""', '2:1'],
    ['zero', '0', '2:1'],
    ['false', 'false', '2:1'],
  ])('%s', (_, header, place) => {
    expect(faultsOf(decodeHeader(header))).toEqual([`${place} root-type`]);
  });
});

describe('a structural failure is the only diagnostic', () => {
  test.each([
    ['no field is validated', 'name: 1\nloop: 2\nnote: &a b', '4:7 unsupported-yaml'],
    ['a character comes before syntax', 'name: @a\nnote: \x07', '3:7 unsupported-yaml'],
    ['syntax before a later anchor', 'name: @a\nnote: &a b', '2:7 yaml-syntax'],
    ['an anchor before later syntax', 'note: &a b\nname: @a', '2:7 unsupported-yaml'],
    ['a duplicate before a later tag', 'a: 1\na: 2\nb: !!str c', '3:1 duplicate-key'],
    ['a duplicate before a later merge key', 'a: 1\na: 2\n<<: c', '3:1 duplicate-key'],
    ['a merge key before a later duplicate', '<<: c\na: 1\na: 2', '2:1 alias-or-merge-forbidden'],
    ['a duplicate before the type of the root', '- {a: 1, a: 2}', '2:10 duplicate-key'],
  ])('%s', (_, header, fault) => {
    expect(faultsOf(decodeHeader(header))).toEqual([fault]);
  });
});

describe('what only looks forbidden is accepted', () => {
  test.each([
    ['indicators inside plain text', 'name: a *b &c !d ? e << %f', 'a *b &c !d ? e << %f'],
    ['indicators in quotes', 'name: "*a &b !c"', '*a &b !c'],
    ['indicators in a comment', 'name: a # *b &c !d', 'a'],
    ['indicators in a block of text', 'name: |-\n  *a\n  &b\n  ? c\n  ...', '*a\n&b\n? c\n...'],
    ['a value of <<', 'name: <<', '<<'],
    ['a value of three dots', 'name: ...', '...'],
    ['a value of three dashes', 'name: ---', '---'],
    ['a value that starts with a question mark', 'name: ?a', '?a'],
    ['the same key in two maps', 'name: a\nb: {name: 1}\nc: {name: 2}', 'a'],
    ['keys that differ in case', 'name: a\nName: b', 'a'],
    ['keys that are equal only as numbers', 'name: a\n1: x\n1.0: y\n0x1: z', 'a'],
    ['keys that are equal only as null', 'name: a\nnull: x\n~: y', 'a'],
    ['a header in JSON', '{"name": "a"}', 'a'],
    ['an indented header', '  name: a\n  note: b', 'a'],
  ])('%s', (_, header, name) => {
    expect(metadataOf(decodeHeader(header))).toStrictEqual({ name });
  });
});

test.each([
  '|\n  b\n  c',
  '>-\n  b',
  '"b\n  c"',
  '- b\n  - c\n  - d',
  'b: c\n  d: e\n  f: g',
  '[b, c ]',
  '{b: c }',
])('the span of the value %j holds no comment and no line ending', (value) => {
  for (const ending of ['\n', '\r\n']) {
    const text = `a:\n  ${value}\n# note\nz: y\n`.replaceAll('\n', ending);
    const [{ value: node }] = parseHeader(text, { start: 0, end: text.length }, new Set()).value.pairs;
    expect(text.slice(node.start, node.end)).toBe(value.replaceAll('\n', ending));
    expect(node.flow ?? false).toBe(value.startsWith('{'));
  }
});

test.each([
  ['a: &b c', '&b', /anchor/],
  ['%YAML 1.2', '%YAML 1.2', /directive/],
  ['a: !b c\nd: !e f', '!b', /tag/],
  ['a: &b c\nd: *b', '*b', /alias/],
])('in %j, the fault is %j', (header, received, expected) => {
  expect(onlyDiagnosticOf(decodeHeader(header))).toMatchObject({
    received,
    expected: expect.stringMatching(expected),
  });
});
