import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { diffLines } from '../../src/cli/check/diff.js';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { readContent } from '../../src/engine/read.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { profiles } from '../../src/index.js';
import { md } from '../support/tree.js';

const read = (text) => readContent(succeed(text), [roleOfProfile(profiles['claude-agent'])]);
const diff = (before, after) =>
  diffLines('a.md', { before, after, readings: { before: read(before), after: read(after) } })
    .slice(2)
    .map(stripVTControlCharacters);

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

test('a secret on a line that changes is masked', () => {
  expect(diff(md('description: Use: db --token a'), md('description: "Use: db --token a"'))).toEqual([
    '@@ -2,1 +2,1 @@',
    '-description: Use: db --token (hidden)',
    '+description: "Use: db --token (hidden)"',
  ]);
});

test('a line that the fix only indents is shown on both sides', () => {
  const lines = diff(md('description: a', 'user: b: c'), md('description: |-', '  a', '  user: b: c'));
  expect(lines).toEqual(expect.arrayContaining(['-user: b: c', '+  user: b: c']));
});
