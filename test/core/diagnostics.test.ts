import { describe, expect, test } from 'vitest';
import { formatDiagnostic } from '../../src/index.js';
import {
  decodeFile,
  decodeHeader,
  diagnosticsOf,
  faultsOf,
  fileWith,
  onlyDiagnosticOf,
  SOURCE,
} from './helpers.js';

test('a diagnostic has exactly the properties that apply', () => {
  expect(onlyDiagnosticOf(decodeHeader('context: inline'))).toStrictEqual({
    code: 'invalid-value',
    source: SOURCE,
    line: 2,
    column: 10,
    endLine: 2,
    endColumn: 16,
    field: 'context',
    expected: '"fork"',
    received: 'inline',
  });
  expect(onlyDiagnosticOf(decodeFile('---\n'))).toStrictEqual({
    code: 'unterminated',
    source: SOURCE,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    expected: 'a closing --- line',
    hint: expect.any(String),
  });
});

describe('independent failures', () => {
  test.each([
    [
      'maxTurns: 0\ntools: [1, a, 2]\nname: a\nmodel: []',
      [
        '2:11 invalid-value maxTurns',
        '3:9 invalid-type tools',
        '3:15 invalid-type tools',
        '5:8 invalid-type model',
      ],
    ],
    [
      'model: []\nname: a\ntools: [1, a, 2]\nmaxTurns: 0',
      [
        '2:8 invalid-type model',
        '4:9 invalid-type tools',
        '4:15 invalid-type tools',
        '5:11 invalid-value maxTurns',
      ],
    ],
  ])('accumulate in the order of %j', (header, faults) => {
    expect(faultsOf(decodeHeader(header, 'agent'))).toEqual(faults);
  });

  test('come before a missing key, and a key that failed is not also missing', () => {
    expect(faultsOf(decodeHeader('description: 1', 'claude-agent'))).toEqual([
      '2:14 invalid-type description',
      '3:1 missing-field name',
    ]);
  });

  test.each([
    [99, 99],
    [100, 100],
    [101, 100],
    [2000, 100],
  ])('number %i, and the first %i are reported', (items, reported) => {
    const faults = Array.from({ length: reported }, (_, index) => `${index + 3}:3 invalid-type tools`);
    expect(faultsOf(decodeHeader(`tools:${'\n- 1'.repeat(items)}`, 'agent'))).toEqual(faults);
  });

  test('are capped after a broken rule has taken its place', () => {
    const faults = faultsOf(decodeHeader(`model: large\nallowed-tools:${'\n- 1'.repeat(100)}`));
    expect([faults.length, faults[0]]).toEqual([100, '2:8 invalid-value model']);
  });
});

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s, the range is the offending text alone', (_, ending) => {
  test.each([
    ['a plain value', 'name: 123  # note', '2:7-2:10', '123'],
    ['a quoted value', 'context: "in line"', '2:10-2:19', '"in line"'],
    ['a literal block', 'context: |\n  a\n  b\nname: a', '2:10-4:4', '|\n  a\n  b'],
    ['a folded block', 'context: >\n  a\nname: a', '2:10-3:4', '>\n  a'],
    ['a flow list', 'name: [a, b ] # note', '2:7-2:14', '[a, b ]'],
    ['a flow map', 'name: {a: b } # note', '2:7-2:14', '{a: b }'],
    ['a block list', 'name:\n  - a\n  - b\n  - c\n  # note\nloop: a', '3:3-5:6', '- a\n  - b\n  - c'],
    ['a block map', 'name:\n  a: 1\n  b: 2\n  c: 3 # note\nloop: a', '3:3-5:7', 'a: 1\n  b: 2\n  c: 3'],
    ['a missing value', 'name:\nloop: a', '2:6-2:6', undefined],
    ['a repeated key', 'name: a\n"name": b', '3:1-3:7', '"name"'],
    ['an alias', 'name: *other', '2:7-2:13', '*other'],
    ['a control character', 'name: a\x07b', '2:8-2:9', '\x07'],
    ['text after a value', 'name: "a" more', '2:11-2:15', 'more'],
    ['a bad escape', 'name: "a\\qb"', '2:9-2:10', '\\'],
  ])('%s', (_, header, range, text) => {
    const { line, column, endLine, endColumn, received } = onlyDiagnosticOf(
      decodeFile(fileWith(header).replaceAll('\n', ending)),
    );
    expect(`${line}:${column}-${endLine}:${endColumn}`).toBe(range);
    expect(received).toBe(text?.replaceAll('\n', ending));
  });
});

test.each([
  ['80 characters whole', 'x'.repeat(80), 'x'.repeat(80)],
  ['the first 80 of more', 'x'.repeat(81), 'x'.repeat(80)],
  ['no half of a surrogate pair', `${'x'.repeat(79)}😀`, `${'x'.repeat(79)}\uFFFD`],
])('received holds %s', (_, typed, received) => {
  expect(onlyDiagnosticOf(decodeHeader(`context: ${typed}`)).received).toBe(received);
});

test.each([
  'context: SECRET',
  'name: [SECRET]',
  'allowed-tools: SECRET(',
  'metadata: {SECRET: .inf}',
  'metadata: {SECRET: 1, SECRET: 2}',
  'SECRET: 1\nSECRET: 2',
  'name: *SECRET',
  'name: &SECRET a',
  'name: !SECRET a',
  'name: "a" SECRET',
  'name: |SECRET',
  '%SECRET',
  'SECRET',
])('only received holds text of %j', (header) => {
  for (const diagnostic of diagnosticsOf(decodeHeader(header))) {
    expect(JSON.stringify({ ...diagnostic, received: undefined })).not.toContain('SECRET');
    expect(formatDiagnostic(diagnostic)).not.toContain('SECRET');
  }
});

test('invisible tag characters are printed as escapes', () => {
  const line = formatDiagnostic({ source: 'a\u{E0041}.md', code: 'unreadable', expected: 'a file' });
  expect(line).toContain('a\\udb40\\udc41.md');
});
