import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { diffLines } from '../../src/cli/check/diff.js';

const diff = (before, after) => diffLines('a.md', { before, after }).slice(2).map(stripVTControlCharacters);

test.each([
  [0, 2],
  [0, 4_000_000],
  [3000, 3000],
])('a diff has only the changed line, with %i lines above it and %i below', (above, below) => {
  const file = (line) => `${'#\n'.repeat(above)}${line}\nenv: {A: SECRET}\n${'\n'.repeat(below)}`;
  expect(diff(file('a: b: c'), file('a: "b: c"'))).toEqual([
    `@@ -${above + 1},1 +${above + 1},1 @@`,
    '-a: b: c',
    '+a: "b: c"',
  ]);
});

test('a diff of thousands of lines is refused', () => {
  expect(diff('a\n'.repeat(20_000), '  a\n'.repeat(20_000))).toEqual([
    'More than 2,000 lines change, which is too many to show.',
  ]);
});
