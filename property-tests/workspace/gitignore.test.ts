import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gitIgnores } from '../../src/workspace/gitignore.js';
import { filled, tree, writeTree } from '../../test/support/tree.js';
import { check } from '../settings.js';

const FOLDERS = ['', 'a/', 'a/a/', 'a/a/b/', 'a/b/', 'b/', 'b/ab/', 'inner/', 'inner/a/'];
const NAMES = [
  'aa',
  'ba',
  'A',
  'c',
  'a.b',
  'é',
  '1',
  ' ',
  'a ',
  '#a',
  '!a',
  '*',
  '-',
  ']',
  '[a',
  '\\',
  'a\nb',
  '\t',
];
const FILES = FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name));
const IGNORE_FILES = [
  ...['', 'a/', 'a/a/', 'b/', 'inner/'].map((folder) => `${folder}.gitignore`),
  '.git/info/exclude',
  'inner/.git/info/exclude',
];

const joined = (part, maxLength, separator = '') =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const inOrder = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const pick = (...texts) => fc.constantFrom(...texts);

const named = 'alnum alpha blank cntrl digit graph lower print punct space upper xdigit nope'.split(' ');
const member = fc.oneof(
  pick(...'ac1-]^![:/\\é', 'a-c', 'c-a', '\\]'),
  pick(...named.map((name) => `[:${name}:]`)),
);
const bracket = inOrder(pick('[', '[', '[!', '[^'), joined(member, 3), pick(']'));
const piece = fc.oneof(
  pick('a', 'b', '*', '?'),
  pick(...'.Aé #![]\\\r\0', '**', '\\*', '\\ ', '\\#', '\\!'),
  bracket,
);
// Older versions of git let the stars of `a**/b` cross folders, against gitignore(5).
const mixed = joined(piece, 3).filter((text) => !/[^*]\*{2}/.test(text));
const name = fc.oneof(pick('a', 'b', 'ab', 'inner', '*', '**'), mixed, piece);
const line = inOrder(
  pick('', '', '!', '!', '/', '!/'),
  joined(name, 3, '/'),
  pick('', '', '', '/', ' ', '/ ', '\r'),
);
const ignoreFile = inOrder(pick('', '\uFEFF'), joined(line, 5, '\n'), pick('', '\n'));

const git = (cwd, ...args) =>
  execFileSync('git', args, {
    cwd,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
  });

/** Git lists a nested repository as one entry, with a slash at its end. */
function keptByGit(folder) {
  return git(folder, '-c', 'core.ignoreCase=false', 'ls-files', '-z', '--others', '--exclude-standard')
    .split('\0')
    .filter(Boolean)
    .flatMap((path) => (path.endsWith('/') ? keptByGit(folder + path) : folder + path));
}

function kept(folder, ignores) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.name !== '.git' && !ignores(folder + entry.name, entry.isDirectory()))
    .flatMap((entry) =>
      entry.isDirectory() ? kept(`${folder}${entry.name}/`, ignores) : folder + entry.name,
    );
}

test('a walk keeps just the files that git does', () => {
  const root = `${tree(filled('', ...FILES))}/`;
  for (const repository of ['.', 'inner']) git(root, 'init', '--quiet', repository);
  const read = (path) => (path.endsWith('/.git') || !existsSync(path) ? undefined : readFileSync(path));
  const counts = new Set();
  check(
    fc.property(fc.record(Object.fromEntries(IGNORE_FILES.map((path) => [path, ignoreFile]))), (files) => {
      writeTree(root, files);
      const expected = keptByGit(root).sort();
      expect(kept(root, gitIgnores(read, existsSync)).sort()).toEqual(expected);
      counts.add(expected.length);
    }),
  );
  expect(counts.size).toBeGreaterThan(30);
});
