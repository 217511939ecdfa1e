import { appendFileSync, chmodSync, chownSync, linkSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/core/diagnostics/usage-error.js';
import { replaceFile, writeAtomically } from '../../src/trees/replace.js';
import { dropPrivileges, link, makeFifo, md, tree } from '../support/tree.js';

const OLD = md('description: Use when: asked');
const IS_ROOT = process.geteuid() === 0;

const read = (base, path) => readFileSync(join(base, path), 'utf8');
const replace = (base, path, within = '.') =>
  replaceFile(join(base, path), Buffer.from(OLD), 'new', join(base, within));

describe('replaceFile', () => {
  test.each([
    ['is read-only', (file) => chmodSync(file, 0o444)],
    ['has other hard links', (file, base) => linkSync(file, join(base, 'twin'))],
    ['changed', (file) => appendFileSync(file, 'More')],
  ])('leaves alone a file that %s', (why, prepare) => {
    const base = tree({ 's/a.md': OLD });
    prepare(join(base, 's/a.md'), base);
    const before = read(base, 's/a.md');
    expect(replace(base, 's/a.md')).toContain(why);
    expect(read(base, 's/a.md')).toBe(before);
    expect(readdirSync(join(base, 's'))).toEqual(['a.md']);
  });

  test('leaves alone a link, and what a link leads to, even one that leads back or lies elsewhere', () => {
    const base = tree({
      'work/a.md': OLD,
      'work/b.md': link('a.md'),
      'work/up': link('..'),
      'other/a.md': OLD,
      l: link('other'),
    });
    expect(replace(base, 'work/b.md', 'work')).toBe('It is a symlink.');
    expect(replace(base, 'work/up/work/a.md', 'work')).toBe('It is reached through a symlink.');
    expect(replace(base, 'l/a.md', 'work')).toBe('It is reached through a symlink.');
    expect([read(base, 'work/a.md'), read(base, 'other/a.md')]).toEqual([OLD, OLD]);
  });

  test('writes in a working folder that is itself reached through a link', () => {
    const base = tree({ 'real/work/a.md': OLD, l: link('real') });
    expect(replace(base, 'l/work/a.md', 'l/work')).toBeUndefined();
    expect(read(base, 'real/work/a.md')).toBe('new');
  });

  test.runIf(IS_ROOT)('keeps the owner when it can', () => {
    const base = tree({ 'a.md': OLD });
    chownSync(join(base, 'a.md'), 1234, 5678);
    expect(replace(base, 'a.md')).toBeUndefined();
    expect(statSync(join(base, 'a.md'))).toMatchObject({ uid: 1234, gid: 5678, size: 'new'.length });
  });

  test.runIf(IS_ROOT)("leaves alone another's file, though anyone may write it", () => {
    const base = tree({ 'open/a.md': OLD });
    chmodSync(join(base, 'open'), 0o777);
    chmodSync(join(base, 'open/a.md'), 0o666);
    dropPrivileges(base);
    expect(replace(base, 'open/a.md')).toBe('Replacing it would change its owner or group.');
    expect(read(base, 'open/a.md')).toBe(OLD);
    expect(readdirSync(join(base, 'open'))).toEqual(['a.md']);
  });
});

describe('writeAtomically', () => {
  test('creates a file with the usual mode, and replaces one with its own', () => {
    const base = tree({ usual: '', private: 'old' });
    const mode = (name) => statSync(join(base, name)).mode & 0o777;
    chmodSync(join(base, 'private'), 0o640);
    for (const name of ['fresh', 'private']) writeAtomically(join(base, name), 'né');
    expect([read(base, 'fresh'), read(base, 'private')]).toEqual(['né', 'né']);
    expect([mode('fresh'), mode('private')]).toEqual([mode('usual'), 0o640]);
    expect(readdirSync(base)).toEqual(['fresh', 'private', 'usual']);
  });

  test.each([
    ['locked', 'It is read-only.'],
    ['link', 'It is a symlink.'],
    ['fifo', 'It is not a regular file.'],
    ['missing/a', 'It cannot be written (ENOENT).'],
  ])('refuses %s, and says why', (name, why) => {
    const base = tree({ locked: 'old', link: link('locked') });
    chmodSync(join(base, 'locked'), 0o444);
    makeFifo(join(base, 'fifo'));
    const path = join(base, name);
    expect(() => writeAtomically(path, 'new')).toThrow(new UsageError(`${path} is not written. ${why}`));
    expect(read(base, 'locked')).toBe('old');
    expect(readdirSync(base)).toEqual(['fifo', 'link', 'locked']);
  });
});
