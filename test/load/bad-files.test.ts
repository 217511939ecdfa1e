import { chmodSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { D, defineProfile } from '../../src/index.js';
import { BROKEN, dropPrivileges, filled, link, makeFifo, md, tree, writeTree } from '../support/tree.js';
import { agents, outline, skills } from './support.js';

const MIB = 1024 * 1024;

const put = (content) => (base, path) => writeTree(base, { [path]: content });

const SPOILERS = [
  ['invalid frontmatter', 'yaml-syntax', put(BROKEN)],
  ['UTF-16 with a mark', 'invalid-encoding', put(Buffer.from(`\uFEFF${md('name: a')}`, 'utf16le'))],
  ['UTF-16 without one', 'malformed-delimiter', put(Buffer.from(md('name: a'), 'utf16le'))],
  ['a file over 4 MiB', 'limit-exceeded', (base, path) => truncateSync(join(base, path), 4 * MIB + 1)],
  ['a link that leads nowhere', 'unreadable', put(link('nowhere'))],
  ['a link to itself', 'unreadable', (base, path) => writeTree(base, { [path]: link(join(base, path)) })],
  [
    'a link out',
    'outside-root',
    (base, path) => writeTree(base, { [path]: link(join(base, 'high-2/x.md')) }),
  ],
  [
    'a FIFO',
    'unreadable',
    (base, path) => {
      rmSync(join(base, path));
      makeFifo(join(base, path));
    },
  ],
  [
    'a file that may not be read',
    'unreadable',
    (base, path) => {
      chmodSync(join(base, path), 0);
      dropPrivileges(base);
    },
  ],
];

describe.each([
  ['skills', skills, (root, name) => `${root}/${name}/SKILL.md`],
  ['agents', agents, (root, name) => `${root}/${name}.md`],
])('among %s', (_, load, pathOf) => {
  test.each(SPOILERS)('%s is %s, holds its name, and stops nothing', async (_, code, spoil) => {
    const [bad, lower, other] = [pathOf('high', 'a'), pathOf('low', 'a'), pathOf('low', 'b')];
    const base = tree({ [bad]: md(), [lower]: md(), [other]: md(), 'high-2/x.md': md() });
    spoil(base, bad);
    expect(outline(base, await load(base, ['high', 'low']))).toEqual({
      definitions: [`b ${other}`],
      refused: [`a ${bad} ${code}`],
      shadowed: [`a ${lower} by ${bad}`],
    });
  });
});

test('a file of exactly 4 MiB loads, and maxFileBytes moves the limit', async () => {
  const base = tree({ 'r/a.md': 'x'.repeat(4 * MIB) });
  expect((await agents(base, ['r'])).definitions[0].body).toHaveLength(4 * MIB);
  const { refused } = await agents(base, ['r'], { maxFileBytes: 1000 });
  expect(refused[0].error.message).toContain('at most 1,000 bytes');
});

describe('a file that changes mid-scan', () => {
  /** Decoding `a.md` runs `act`, after the folder was listed and before `b.md` is read. */
  function loadWhile(base, act) {
    const hook = D.map(D.boolean, () => act() ?? true);
    return agents(base, ['r'], { profile: defineProfile({ name: 'hooked', fields: { hook } }) });
  }

  test.each([
    ['vanishes', null],
    ['becomes a link out', link('../secret.md')],
  ])('is refused if it %s', async (_, replacement) => {
    const base = tree({ 'r/a.md': md('hook: true'), 'r/b.md': md(), 'secret.md': md() });
    const catalog = await loadWhile(base, () => writeTree(base, { 'r/b.md': replacement }));
    expect(outline(base, catalog)).toEqual({ definitions: ['a r/a.md'], refused: ['b r/b.md unreadable'] });
  });

  test('gives the bytes that were checked', async () => {
    const base = tree({ 'r/a.md': md('hook: true') });
    const { definitions } = await loadWhile(base, () => writeFileSync(join(base, 'r/a.md'), 'Swapped'));
    expect(definitions[0].body).toBe('Body');
  });
});

describe('links', () => {
  test('are followed into any root, into a `within` folder, and from a root itself', async () => {
    const base = tree({
      'real/a': link('../low/b'),
      'real/c': link('../store/c'),
      high: link('real'),
      'low/b/SKILL.md': md(),
      'store/c/SKILL.md': md(),
    });
    expect(outline(base, await skills(base, ['high', 'low'], { within: [join(base, 'store')] }))).toEqual({
      definitions: ['a high/a/SKILL.md', 'c high/c/SKILL.md', 'b low/b/SKILL.md'],
    });
  });

  test("a skill's folder that leads out holds its name", async () => {
    const base = tree({ 'high/a': link('../out'), 'out/SKILL.md': md(), 'low/a/SKILL.md': md() });
    expect(outline(base, await skills(base, ['high', 'low']))).toEqual({
      refused: ['a high/a outside-root'],
      shadowed: ['a low/a/SKILL.md by high/a'],
    });
  });

  test.each([
    ['notes.txt', 'nowhere'],
    ['sub', 'nowhere'],
    ['sub', 'sub'],
    ['sub', '../low/b.md/below-a-file'],
  ])('%s, which leads to %s, holds only its own name', async (name, target) => {
    const lower = [`low/${name}.md`, `low/${name}/SKILL.md`, 'low/b.md', 'low/b/SKILL.md'];
    const base = tree({ [`high/${name}`]: link(target), ...filled(md(), ...lower) });
    const refused = [`${name} high/${name} unreadable`];
    expect(outline(base, await agents(base, ['high', 'low'], { depth: 1, naming: 'path' }))).toEqual({
      definitions: ['b low/b.md', 'b:SKILL low/b/SKILL.md', `${name}:SKILL ${lower[1]}`],
      refused,
      shadowed: [`${name} ${lower[0]} by high/${name}`],
    });
    expect(outline(base, await skills(base, ['high', 'low'], { depth: 1 }))).toEqual({
      definitions: ['b low/b/SKILL.md'],
      refused,
      shadowed: [`${name} ${lower[1]} by high/${name}`],
    });
  });

  test('a device is unreadable even where a link to it is allowed', async () => {
    const base = tree({ 'r/a.md': link('/dev/zero') });
    expect(outline(base, await agents(base, ['r'], { within: ['/dev'] }))).toEqual({
      refused: ['a r/a.md unreadable'],
    });
  });
});

describe('where names are unknown, nothing loads from lower roots', () => {
  const SOUND = { 'top/t.md': md(), 'high/a.md': md(), 'low/b.md': md(), 'out/b.md': md() };

  test.each([
    ['leads out', link('../out'), 'outside-root'],
    ['leads to its parent', link('.'), 'unreadable'],
  ])('a subfolder that %s', async (_, sub, code) => {
    const base = tree({ ...SOUND, 'high/sub': sub });
    expect(outline(base, await agents(base, ['top', 'high', 'low']))).toEqual({
      definitions: ['t top/t.md', 'a high/a.md'],
      refusedRoots: [`high/sub ${code}`],
    });
  });

  test('a link whose target may not be looked at', async () => {
    const base = tree({ ...SOUND, 'high/sub': link('../out/team'), 'out/team/b.md': md() });
    chmodSync(join(base, 'out'), 0);
    onTestFinished(() => chmodSync(join(base, 'out'), 0o755));
    dropPrivileges(base);
    expect(outline(base, await agents(base, ['high', 'low'], { within: [base] }))).toEqual({
      definitions: ['a high/a.md'],
      refusedRoots: ['high/sub unreadable'],
    });
  });

  test('a folder that leads out, if depth lets it hold skills', async () => {
    const base = tree({ 'high/team': link('../out'), ...filled(md(), 'out/a/SKILL.md', 'low/a/SKILL.md') });
    expect(outline(base, await skills(base, ['high', 'low'], { depth: 1 }))).toEqual({
      refused: ['team high/team outside-root'],
      refusedRoots: ['high/team outside-root'],
    });
  });

  test('a subfolder that may not be listed', async () => {
    const base = tree({ ...SOUND, 'high/sub/b.md': md() });
    chmodSync(join(base, 'high/sub'), 0);
    onTestFinished(() => chmodSync(join(base, 'high/sub'), 0o755));
    dropPrivileges(base);
    expect(outline(base, await agents(base, ['high', 'low']))).toEqual({
      definitions: ['a high/a.md'],
      refusedRoots: ['high/sub unreadable'],
    });
  });

  test.each([
    ['is a file', 'text'],
    ['is a link that leads nowhere', link('nowhere')],
  ])('a root that %s', async (_, high) => {
    const base = tree({ 'low/b.md': md(), high });
    expect(outline(base, await agents(base, ['high', 'low']))).toEqual({ refusedRoots: ['high unreadable'] });
  });

  test('a root with more entries than maxFiles', async () => {
    const base = tree({ ...SOUND, 'high/sub/c.md': md() });
    expect((await agents(base, ['high', 'low'], { maxFiles: 3 })).definitions).toHaveLength(3);
    expect(outline(base, await agents(base, ['high', 'low'], { maxFiles: 2 }))).toEqual({
      refusedRoots: ['high limit-exceeded'],
    });
  });
});
