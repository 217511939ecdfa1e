// What docs/architecture.md says of the source as a whole, and the linter cannot see in one import.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { groupBy } from '../../src/core/group-by.js';
import { HOSTS } from '../../src/hosts/hosts.js';

const sources = readdirSync('src', { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path: path.replaceAll('\\', '/'), text: readFileSync(`src/${path}`, 'utf8') }));

/** A file at the top of `src/` stands for itself. */
const folderOf = (path) => path.split('/')[0].replace(/\.[jt]s$/, '');

test('no folders import each other in a circle, not even for a type', () => {
  const imports = sources.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/(?:from |import\(?) ?'(\.[^']*)'/g), ([, target]) => ({
      path,
      from: folderOf(path),
      to: folderOf(posix.join(posix.dirname(path), target)),
    })).filter(({ from, to }) => from !== to),
  );
  const byFolder = groupBy(imports, ({ from }) => from);
  const leadsTo = (start, goal) => {
    const reached = new Set([start]);
    for (const folder of reached) for (const { to } of byFolder.get(folder) ?? []) reached.add(to);
    return reached.has(goal);
  };
  expect(byFolder.get('engine').map(({ to }) => to)).toContain('core');
  const inCircles = imports
    .filter(({ from, to }) => leadsTo(to, from))
    .map(({ from, to }) => `${from} → ${to}`);
  expect([...new Set(inCircles)]).toEqual([]);
});

test.each(['authority', 'engine', 'trees', 'node'])(
  'src/%s names no host, not even in a comment',
  (folder) => {
    const anyHost = new RegExp(HOSTS.map(({ name }) => name).join('|'), 'i');
    const lines = sources
      .filter(({ path }) => folderOf(path) === folder)
      .flatMap(({ path, text }) => text.split('\n').map((line) => `${path}: ${line.trim()}`));
    expect(lines).not.toEqual([]);
    expect(lines.filter((line) => anyHost.test(line))).toEqual([]);
  },
);
