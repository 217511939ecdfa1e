import { describe, expect, test } from 'vitest';
import { compare } from '../../src/conformance/compare.js';

/** The lowest level at which the reply fails. */
const failsFrom = (expected, reply) => [1, 2, 3].find((level) => compare(expected, reply, level));

describe('an acceptance', () => {
  const expected = { ok: true, metadata: { tools: ['a', 'b'], n: 0 }, body: 'x\r\n' };

  test.each([
    ['keys in another order', { metadata: { n: 0, tools: ['a', 'b'] } }],
    ['a negative zero', { metadata: { tools: ['a', 'b'], n: -0 } }],
    ['extra properties', { hasFrontmatter: true, diagnostics: [] }],
  ])('passes with %s', (_, change) => {
    expect(failsFrom(expected, { ...expected, ...change })).toBeUndefined();
  });

  test.each([
    ['the other verdict', { ok: false }],
    ['another line ending', { body: 'x\n' }],
    ['no body', { body: undefined }],
    ['no metadata', { metadata: null }],
    ['a missing key', { metadata: { tools: ['a', 'b'] } }],
    ['an extra key', { metadata: { ...expected.metadata, name: null } }],
    ['items in another order', { metadata: { tools: ['b', 'a'], n: 0 } }],
    ['an extra item', { metadata: { tools: ['a', 'b', 'c'], n: 0 } }],
    ['an object for a list', { metadata: { tools: { 0: 'a', 1: 'b' }, n: 0 } }],
    ['a string for a number', { metadata: { tools: ['a', 'b'], n: '0' } }],
  ])('fails at level 1, but not open, with %s', (_, change) => {
    expect(compare(expected, { ...expected, ...change }, 1)).toMatchObject({ failsOpen: false });
  });
});

describe('a refusal', () => {
  const first = { code: 'invalid-type', field: 'name', line: 2, column: 7 };
  const second = { code: 'duplicate-key', line: 3, column: 1 };
  const expected = { ok: false, diagnostics: [first, second] };

  test.each([
    ['metadata', { metadata: {} }, 1],
    ['null for metadata', { metadata: null }, undefined],
    ['no diagnostics', { diagnostics: undefined }, 2],
    ['a missing diagnostic', { diagnostics: [first] }, 2],
    ['an extra diagnostic', { diagnostics: [first, second, second] }, 2],
    ['diagnostics in another order', { diagnostics: [second, first] }, 2],
    ['a diagnostic that is no object', { diagnostics: [first, null] }, 2],
    ['a missing field', { diagnostics: [{ ...first, field: undefined }, second] }, 2],
    ['an extra field', { diagnostics: [first, { ...second, field: 'name' }] }, 2],
    ['null for no field', { diagnostics: [first, { ...second, field: null }] }, undefined],
    ['another line', { diagnostics: [first, { ...second, line: 4 }] }, 3],
    ['no column', { diagnostics: [{ ...first, column: undefined }, second] }, 3],
    ['wording', { diagnostics: [{ ...first, expected: 'text' }, second] }, undefined],
  ])('with %s', (_, change, level) => {
    expect(failsFrom(expected, { ...expected, ...change })).toBe(level);
  });

  test('that is answered with a bare acceptance fails open', () => {
    expect(compare(expected, { ok: true }, 1)).toMatchObject({ failsOpen: true });
  });

  test.each(['yaml-syntax', 'unsupported-yaml', 'limit-exceeded'])('as %s may stand anywhere', (code) => {
    const at = (line) => ({ ok: false, diagnostics: [{ code, line, column: line }] });
    expect(failsFrom(at(2), at(3))).toBeUndefined();
  });
});
