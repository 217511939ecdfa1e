import { expect, test } from 'vitest';
import { withExcerpts } from '../../src/core/diagnostics/excerpt.js';
import { checkFrontmatter } from '../../src/index.js';
import { check } from '../support/engine.js';
import { md } from '../support/tree.js';

const findingsIn = (content) => checkFrontmatter({ source: 'a.md', content, profile: 'agent' });
const excerptsOf = (content) => withExcerpts(findingsIn(content), content).map(({ excerpt }) => excerpt);

test.each([
  ['a value', md('maxTurns: many # why'), '2 | maxTurns: many # why', '  |           ^^^^'],
  ['a missing value', md('name:'), '2 | name:', '  |      ^'],
  ['a value of several lines', md('name: [a,', '  b]'), '2 | name: [a,', '  |       ^^^'],
  ['a line past the ninth', md(...'########', 'name: 1'), '10 | name: 1', '   |       ^'],
  ['the first line, past a BOM', '\uFEFF--- \r\nname: a\r\n', '1 | --- ', '  | ^^^^'],
  ['a control character', md('name: \x1Bc'), '2 | name: \\u001bc', '  |       ^^^^^^'],
  ['wide characters', md('tools: [日本, 12]'), '2 | tools: [日本, 12]', '  |               ^^'],
])('the carets stand under %s', (_, content, line, carets) => {
  expect(excerptsOf(content)).toEqual([`${line}\n${carets}`]);
});

test('a long line is cut at both ends', () => {
  const [excerpt] = excerptsOf(md(`tools: [${'a'.repeat(99)}, ${'1'.repeat(99)}]`));
  expect(excerpt.split('\n')).toEqual([
    `2 | …${'a'.repeat(48)}, ${'1'.repeat(50)}…`,
    `  | ${' '.repeat(51)}${'^'.repeat(50)}`,
  ]);
});

test('without the content, or without a place, a report holds nothing from the file', () => {
  const content = md('maxTurns: SECRET');
  expect(JSON.stringify(check({ '.agents/agents/a.md': content }, 'robota'))).not.toContain('SECRET');
  const placeless = { severity: 'error', code: 'unreadable', source: 'a.md', expected: 'a file' };
  expect(withExcerpts([placeless], content)).toStrictEqual([placeless]);
});
