import { expect, test } from 'vitest';
import { UsageError } from '../../src/core/diagnostics/usage-error.js';
import { anyCaseMatcher, subtreeMatcher } from '../../src/engine/glob.js';
import { report } from '../support/cli.js';
import { BROKEN, filled, tree } from '../support/tree.js';

const A = 'a'.repeat(200);

// A matcher that backtracks would never finish the path that misses.
test.each([
  ['stars', `${'*a'.repeat(30)}*b`, A],
  ['globstars', `${'**/a/'.repeat(30)}b`, 'a/'.repeat(200)],
  ['braces', `${'{a,a}'.repeat(200)}b`, A],
  ['optional groups', `${'?(a)'.repeat(200)}b`, A],
  ['nested repeats', `${'@(x|'.repeat(100)}a${')+'.repeat(100)}b`, A],
  ['stars in a negation', `a!(${'*a'.repeat(30)}*c)b`, A],
])('many %s are matched without backtracking', (_, glob, stem) => {
  for (const matches of [anyCaseMatcher(glob), subtreeMatcher(glob)]) {
    expect(matches(`${stem}x.`)).toBe(false);
    expect(matches(`${stem}b`)).toBe(true);
  }
});

test('a matcher stays right after it has dropped the states that it remembers', () => {
  const matches = anyCaseMatcher(`${'?'.repeat(13)}a*{a,b}`);
  const names = Array.from({ length: 2 ** 13 }, (_, n) =>
    (n * 40_503).toString(2).padStart(30, '0').replaceAll('0', 'a').replaceAll('1', 'b'),
  );
  expect(names.filter(matches)).toEqual(names.filter((name) => name[13] === 'a'));
});

test.each([
  ['{a,b}\\1', /backreference/],
  ['@(a|b)(?<!a)', /lookbehind/],
  ['a/\\\\\\\\', /four backslashes/],
  ['[][:alpha:', /open \[:class:\]/],
])('%s is refused', (glob, cause) => {
  expect(() => anyCaseMatcher(glob)).toThrow(UsageError);
  expect(() => subtreeMatcher(glob)).toThrow(cause);
});

test('check takes many stars in a config and in an argument', () => {
  const glob = `${'*a'.repeat(10)}*b`;
  const config = { files: [{ glob: `${glob}.md`, profile: 'agent' }], ignore: [glob] };
  const base = tree({
    'frontmatter.config.json': JSON.stringify(config),
    ...filled(BROKEN, `${A}.md`, `${A}b.md`),
  });
  for (const paths of [[], [`${glob}.md`]])
    expect(report(base, ['check', ...paths], { timeout: 50_000 }).found).toEqual([`${A}b.md yaml-syntax`]);
});
