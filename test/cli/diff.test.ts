import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { diffLines } from '../../src/cli/check/diff.js';

const diff = (before, after) =>
  diffLines({ source: 'a.md', before, after }).slice(2).map(stripVTControlCharacters);

test.each([2, 4_000_000])('a diff shows two lines of a body of %i', (count) => {
  const body = '\n'.repeat(count);
  expect(diff(`a: b: c\n${body}`, `a: "b: c"\n${body}`)).toEqual([
    '@@ -1,3 +1,3 @@',
    '-a: b: c',
    '+a: "b: c"',
    ' ',
    ' ',
  ]);
});

test('a diff of thousands of lines is refused', () => {
  expect(diff('a\n'.repeat(20_000), '  a\n'.repeat(20_000))).toEqual([
    'More than 2,000 lines change, which is too many to show.',
  ]);
});
