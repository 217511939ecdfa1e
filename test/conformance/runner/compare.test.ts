import { describe, expect, test } from 'vitest';
import { compare } from '../../../src/conformance/compare.js';

/** The lowest level at which the reply fails. */
const failsFrom = (expected, reply) => [1, 2, 3].find((level) => compare(expected, reply, level));

describe('an acceptance', () => {
  const expected = { ok: true, metadata: { tags: ['a', 'b'], n: 0 }, body: 'x\r\n' };

  test.each([
    ['keys in another order', { metadata: { n: 0, tags: ['a', 'b'] } }],
    ['a negative zero', { metadata: { tags: ['a', 'b'], n: -0 } }],
    ['extra properties', { hasFrontmatter: true, diagnostics: [] }],
  ])('passes with %s', (_, change) => {
    expect(failsFrom(expected, { ...expected, ...change })).toBeUndefined();
  });

  test.each([undefined, null])('may have the body %s at level 1 only', (body) => {
    expect(failsFrom(expected, { ...expected, body })).toBe(2);
  });

  test.each([
    ['the other verdict', { ok: false }],
    ['another line ending', { body: 'x\n' }],
    ['no metadata', { metadata: null }],
    ['a missing key', { metadata: { tags: ['a', 'b'] } }],
    ['an extra key', { metadata: { ...expected.metadata, name: null } }],
    ['items in another order', { metadata: { tags: ['b', 'a'], n: 0 } }],
    ['an extra item', { metadata: { tags: ['a', 'b', 'c'], n: 0 } }],
    ['an object for a list', { metadata: { tags: { 0: 'a', 1: 'b' }, n: 0 } }],
    ['a string for a number', { metadata: { tags: ['a', 'b'], n: '0' } }],
  ])('fails at level 1, but not open, with %s', (_, change) => {
    expect(compare(expected, { ...expected, ...change }, 1)).toMatchObject({ failsOpen: false });
  });
});

describe('an acceptance that differs', () => {
  const failsOpen = (metadata, sent, body = '') =>
    compare({ ok: true, metadata, body: '' }, { ok: true, metadata: sent, body }, 1).failsOpen;

  test.each([
    [{ tools: [] }, {}, true],
    [{ tools: ['a'] }, { tools: null }, true],
    [{ tools: ['a'] }, null, true],
    [{ maxTurns: 3, name: 'a' }, { name: 'a' }, true],
    [{ disallowedTools: ['a', 'b'] }, { disallowedTools: ['a b'] }, true],
    [{ 'disable-model-invocation': true }, { 'disable-model-invocation': false }, true],
    [{ 'user-invocable': false }, { 'user-invocable': 'false' }, true],
    [{ 'disable-model-invocation': false }, {}, false],
    [{ disallowedTools: ['a', 'b'] }, { disallowedTools: 'a, b' }, false],
    [{ disallowedTools: ['a', 'b'] }, { disallowedTools: ['b', 'a'] }, false],
    [{ disallowedTools: [] }, {}, false],
    [{ tools: ['a', 'a'] }, { tools: ['a'] }, false],
    [{ 'allowed-tools': ['a'] }, {}, false],
    [{ constructor: 'a' }, {}, false],
  ])('from %j as %j fails open: %s', (metadata, sent, isOpen) => {
    expect(failsOpen(metadata, sent)).toBe(isOpen);
  });

  test('by leaving the whole header in the body fails open, whatever the header held', () => {
    expect(failsOpen({ name: 'a' }, {}, '\uFEFF---\nname: a\n---\n')).toBe(true);
    expect(failsOpen({ name: 'a' }, {})).toBe(false);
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
