import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/core/diagnostics/usage-error.js';
import { gitIgnores } from '../../src/workspace/gitignore.js';
import { cli, report } from '../support/cli.js';
import { BROKEN, filled, tree } from '../support/tree.js';

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

/** Which of `paths` are ignored. A path that ends in `/` is a folder, and so is a file whose content is `null`. */
function ignored(files, paths, workingFolder = '/r') {
  const ignores = gitIgnores(
    (path) => (files[path] ? Buffer.from(files[path]) : undefined),
    (path) => path in files,
    workingFolder,
  );
  return paths.filter((path) => ignores(path.replace(/\/$/, ''), path.endsWith('/')));
}

test('check enters a folder that a deeper file re-includes, and a nested repository starts afresh', () => {
  const base = tree({
    '.git/info/exclude': 'local.md',
    '.gitignore': 'build/',
    'app/.gitignore': '!build/',
    'nested/.git/info/exclude': 'own.md',
    ...filled(BROKEN, 'build/a.md', 'local.md', 'app/build/a.md', 'app/local.md'),
    ...filled(BROKEN, 'nested/build/a.md', 'nested/local.md', 'nested/own.md'),
  });
  expect(report(base, ['check', '--profile', 'agent']).findings.map(({ source }) => source)).toEqual([
    'app/build/a.md',
    'nested/build/a.md',
    'nested/local.md',
  ]);
});

test('files above the working folder count only inside a repository', () => {
  const files = { '/r/.gitignore': 'a', '/r/w/.gitignore': 'b' };
  const paths = ['/r/w/a', '/r/w/b'];
  expect(ignored(files, paths, '/r/w')).toEqual(['/r/w/b']);
  expect(ignored({ ...files, '/r/.git': null }, paths, '/r/w')).toEqual(paths);
});

test('in an ignored folder, which is entered only by name, the outer rules do not count', () => {
  const files = { '/r/.gitignore': 'build/\n*.md', '/r/build/.gitignore': 'b.md' };
  expect(ignored(files, ['/r/build/', '/r/build/a.md', '/r/build/b.md'])).toEqual([
    '/r/build/',
    '/r/build/b.md',
  ]);
});

test("a submodule and a linked work tree use their repository's excludes", () => {
  const files = {
    '/r/.git': null,
    '/r/.git/info/exclude': 'a',
    '/r/sub/.git': 'gitdir: ../.git/modules/sub\n',
    '/r/.git/modules/sub/info/exclude': 'b',
    '/w/.git': 'gitdir: /r/.git/worktrees/w\n',
    '/r/.git/worktrees/w/commondir': '../..\n',
  };
  expect(ignored(files, ['/r/sub/a', '/r/sub/b', '/w/a', '/w/b'])).toEqual(['/r/sub/b', '/w/a']);
});

test('two stars cross folders only as a whole name', () => {
  expect(ignored({ '/r/.gitignore': 'a**/b' }, ['/r/ab', '/r/ax/b', '/r/a/x/b'])).toEqual(['/r/ax/b']);
});

describe('a large ignore file', () => {
  const A = 'a'.repeat(200);
  const others = Array.from({ length: 2_000 }, (_, n) => `/r/plugin-${n % 20}/skill-number-${n}.md`);

  test.each([
    ['10,000 names', lines(10_000, (n) => `name-${n}`), 'name-9999'],
    ['10,000 suffixes', lines(10_000, (n) => `*.e${n}`), 'a.e9999'],
    ['10,000 globstars', lines(10_000, (n) => `**/d${n}/**/*.t`), 'x/d9999/y/z.t'],
    ['a line of 100,000 characters', `${'*a'.repeat(50_000)}\nb`, 'b'],
    ['a class of 100,000 characters', `[${'[:'.repeat(50_000)}b]`, 'b'],
    ['100,000 globstars in a row', `${'**/'.repeat(100_000)}b`, 'x/b'],
    ['many stars', `${'*a'.repeat(30)}*b`, `${A}b`],
  ])('of %s is matched within the limit', (_, content, hit) => {
    expect(ignored({ '/r/.gitignore': content }, [...others, `/r/${A}`, `/r/${hit}`])).toEqual([`/r/${hit}`]);
  });

  test('is refused when it takes too many steps', () => {
    const run = () =>
      ignored({ '/r/.gitignore': lines(4_000, (n) => `[a${n}]${'?'.repeat(200)}`) }, [`/r/${A}`]);
    expect(run).toThrow(UsageError);
    expect(run).toThrow(
      /^\/r\/.gitignore takes too long to match: the limit is 5,000,000 steps, and 2,000 more/,
    );
  });

  test('is refused where all of them together pass 200,000 lines', () => {
    const run = (lines) =>
      cli(
        tree({ '.gitignore': '#\n'.repeat(100_000), 'x/.gitignore': '#\n'.repeat(lines), 'x/a.md': BROKEN }),
        ['check', '--profile', 'agent'],
      );
    expect(run(100_000).status).toBe(1);
    expect(run(100_001)).toMatchObject({ status: 2, stderr: expect.stringContaining('200,000 lines') });
  });

  test('is refused past 1 MiB, and its text is not printed', () => {
    const run = (size) =>
      cli(tree({ '.gitignore': 'z'.repeat(size), 'a.md': BROKEN }), ['check', '--profile', 'agent']);
    expect(run(2 ** 20).status).toBe(1);
    const { status, stderr } = run(2 ** 20 + 1);
    expect(status).toBe(2);
    expect(stderr).toContain('.gitignore is too large: the limit for an ignore file is 1 MiB.');
    expect(stderr).not.toContain('z'.repeat(10));
  });
});
