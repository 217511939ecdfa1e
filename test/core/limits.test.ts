import { describe, expect, test } from 'vitest';
import { decodeFile, decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

describe.each([
  ['LF', '', '\n'],
  ['a BOM and CRLF', '\uFEFF', '\r\n'],
])('the size limit, with %s', (_, bom, ending) => {
  const opener = `${bom}---${ending}`;
  const headerOf = (length) => 'name: a #'.padEnd(length - ending.length, 'x') + ending;

  test.each([
    ['a body', `---${ending}Body`, 'Body'],
    ['the end of the file', '---', ''],
  ])('admits 65,536 units before %s', (_, rest, body) => {
    expect(decodeFile(opener + headerOf(65_536) + rest)).toMatchObject({ metadata: { name: 'a' }, body });
  });

  test.each([
    ['65,537 units', `${headerOf(65_537)}---${ending}`, 'limit-exceeded'],
    ['a million units', `${headerOf(1_000_000)}---${ending}`, 'limit-exceeded'],
    ['65,536 units and no closer', headerOf(65_536), 'unterminated'],
    ['65,537 units and no closer', headerOf(65_537), 'limit-exceeded'],
    ['65,536 units on an unended line', 'x'.repeat(65_536), 'unterminated'],
    ['65,537 units on an unended line', 'x'.repeat(65_537), 'limit-exceeded'],
  ])('refuses %s', (_, rest, code) => {
    expect(faultsOf(decodeFile(opener + rest))).toEqual([`1:1 ${code}`]);
  });

  test.each([65_535, 65_536, 65_537, 65_538, 65_539, 65_540])(
    'does not take a longer line after %i units for the closer',
    (length) => {
      expect(faultsOf(decodeFile(`${opener}${headerOf(length)}----${ending}`))).toEqual([
        '1:1 limit-exceeded',
      ]);
    },
  );
});

test('the size limit counts UTF-16 units, not bytes or code points', () => {
  const bytesWith = (emoji) => new TextEncoder().encode(`---\n#${'😀'.repeat(emoji)}\n---\n`);
  expect(decodeFile(bytesWith(32_767)).ok).toBe(true);
  expect(faultsOf(decodeFile(bytesWith(32_768)))).toEqual(['1:1 limit-exceeded']);
});

describe('the depth limit counts the root', () => {
  const blockMaps = (depth) =>
    Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}a:`).join('\n');
  // `[a: b]` is a map in a list, though only the list has brackets.
  const pairsInLists = (depth) => {
    const [pairs, innermost] = [Math.floor((depth - 1) / 2), depth % 2 === 0 ? '[x]' : 'x'];
    return `a: ${'[a: '.repeat(pairs)}${innermost}${']'.repeat(pairs)}`;
  };

  test.each([
    ['flow lists', (depth) => `a: ${'['.repeat(depth - 1)}x${']'.repeat(depth - 1)}`, 2],
    ['empty flow lists', (depth) => `a: ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`, 2],
    ['flow maps', (depth) => `${'{a: '.repeat(depth)}x${'}'.repeat(depth)}`, 2],
    ['pairs in flow lists', pairsInLists, 2],
    ['block lists', (depth) => `a:\n${'- '.repeat(depth - 1)}x`, 3],
    ['block maps', (depth) => `${blockMaps(depth)} x`, 34],
    ['block maps that end in nothing', blockMaps, 34],
  ])('%s: 32 pass and 33 do not', (_, nest, line) => {
    expect(metadataOf(decodeHeader(nest(32)))).toEqual({});
    expect(onlyDiagnosticOf(decodeHeader(nest(33)))).toMatchObject({ code: 'limit-exceeded', line });
  });

  test('siblings do not add up', () => {
    expect(metadataOf(decodeHeader(`a: [${'[[x]], '.repeat(100)}]`))).toEqual({});
  });
});

describe('the token limit', () => {
  // yaml's lexer gives a token for each line ending, and one for the start of the document.
  const headerOf = (tokens) => `{}${'\n'.repeat(tokens - 4)}`;

  test('admits 20,000', () => {
    expect(metadataOf(decodeHeader(headerOf(20_000)))).toEqual({});
  });

  test('refuses 20,001, at the token that is too many', () => {
    expect(faultsOf(decodeHeader(headerOf(20_001)))).toEqual(['19999:1 limit-exceeded']);
  });
});

test.each([
  ['size', `a: ${'x'.repeat(70_000)}`, /65,536 characters/],
  ['depth', `a: ${'['.repeat(40)}${']'.repeat(40)}`, /nesting of at most 32/],
  ['token', `a: [${'x,'.repeat(10_000)}]`, /20,000 YAML tokens/],
])('the message names the %s limit, which comes before a syntax error', (_, header, expected) => {
  expect(onlyDiagnosticOf(decodeHeader(`name: @a\n${header}`))).toMatchObject({
    code: 'limit-exceeded',
    expected: expect.stringMatching(expected),
  });
});
