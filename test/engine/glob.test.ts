import { expect, test } from 'vitest';
import { UsageError } from '../../src/core/diagnostics/usage-error.js';
import { anyCaseMatcher, subtreeMatcher } from '../../src/engine/glob.js';

test.each([
  ['app/(team)/*.md', 'app/(team)/a.md'],
  ['app/@(*team*|other)/*.md', 'app/(team)/a.md'],
  ['**/*.md', '.hidden/line\nbreak/a.md'],
  ['*-*-*-*-*.md', 'a-b-c-d-e.md'],
  ['{*.a,*.b,*.c,*.d,*.e,*.f}', 'x.f'],
  ['{**/a/**,**/b/**,**/c/**}', 'x/c/y'],
])('%s matches %j', (glob, path) => {
  expect([anyCaseMatcher(glob)(path), subtreeMatcher(glob)(path)]).toEqual([true, true]);
});

test('one matcher ignores letter case, and the other takes in all below a folder', () => {
  const paths = ['docs', 'DOCS', 'docs/a/b.md', 'docs2'];
  expect(paths.filter((path) => anyCaseMatcher('docs')(path))).toEqual(['docs', 'DOCS']);
  expect(paths.filter((path) => subtreeMatcher('docs/')(path))).toEqual(['docs', 'docs/a/b.md']);
});

// picomatch would take too long over each of these, to parse it or to match a long name.
test.each([
  '*a'.repeat(6),
  `${'**/a/'.repeat(6)}b`,
  '{a,a}'.repeat(6),
  '?(a)'.repeat(6),
  `a!(${'*a'.repeat(5)})b`,
  `{x,${'*a'.repeat(5)}}`,
  'a/\\\\\\\\',
  '[][:alpha:',
])('%s is refused', (glob) => {
  expect(() => anyCaseMatcher(glob)).toThrow(UsageError);
  expect(() => subtreeMatcher(glob)).toThrow(/at most 5 wildcards/);
});
