import * as disk from 'node:fs';
import { join } from 'node:path';
import { memfs } from 'memfs';
import { describe, expect, test, vi } from 'vitest';
import { loadBundleSync } from '../../src/node/index.js';
import { BROKEN, filled, link, md, tree, writeTree } from '../support/tree.js';
import { agents, host, outline, skills } from './support.js';

const names = ({ definitions }) => definitions.map(({ name }) => name);

test.each(['fs', 'vol'])("memfs's %s serves a bundle, its manifest and its links", (form) => {
  const memory = memfs({
    '/kit/.claude-plugin/plugin.json': '{"name": "m", "agents": "./team"}',
    '/kit/skills/s/SKILL.md': md(),
    '/kit/team/a.md': md(),
    '/kit/team/bad.md': BROKEN,
    '/secret.md': md(),
  });
  memory.fs.symlinkSync('a.md', '/kit/team/alias.md');
  memory.fs.symlinkSync('/secret.md', '/kit/team/out.md');
  const bundle = loadBundleSync({ path: '/kit', fs: memory[form], onRefusal() {} });
  expect(names(bundle.skills)).toEqual(['m:s']);
  expect(outline('/kit', bundle.agents)).toEqual({
    definitions: ['m:a team/a.md', 'm:alias team/alias.md'],
    refused: ['m:bad team/bad.md yaml-syntax', 'm:out team/out.md outside-root'],
  });
});

describe('depth', () => {
  test.each([
    [0, ['s', 'a']],
    [1, ['s', 'a', 'b']],
    [undefined, ['s', 'a', 'b', 'c']],
  ])('%s levels hold %j', async (depth, expected) => {
    const base = tree(filled(md(), 'r/s/SKILL.md', 'commands/a.md', 'commands/x/b.md', 'commands/x/y/c.md'));
    expect(names(await skills(base, ['r', 'commands'], { depth }))).toEqual(expected);
  });

  const NESTED = filled(md(), 'r/s/SKILL.md', 'r/s/template/SKILL.md', 'r/x/a/SKILL.md', 'r/x/y/b/SKILL.md');

  test.each([
    [{}, ['s']],
    [{ depth: 0 }, ['s']],
    [{ depth: 1 }, ['s', 'a']],
    [{ depth: Number.POSITIVE_INFINITY }, ['s', 'a', 'b']],
    [{ depth: 5, naming: 'path' }, ['s', 'x:a', 'x:y:b']],
  ])('%o finds the skills %j, and none inside another', async (options, expected) => {
    expect(names(await skills(tree(NESTED), ['r'], options))).toEqual(expected);
  });

  test('a shallower skill holds its name before a deeper one', async () => {
    const base = tree({ 'r/old/s/SKILL.md': BROKEN, 'r/s/SKILL.md': md() });
    expect(outline(base, await skills(base, ['r'], { depth: 1 })).definitions).toEqual(['s r/s/SKILL.md']);
  });

  test('the search for skills ends at a loop, and at maxFiles', async () => {
    const base = tree({ ...NESTED, 'r/x/up': link('..') });
    const load = async (maxFiles) => outline(base, await skills(base, ['r'], { depth: 99, maxFiles }));
    expect((await load(6)).refusedRoots).toEqual(['r/x/up unreadable']);
    expect(await load(5)).toEqual({ refusedRoots: ['r limit-exceeded'] });
  });

  test('a subfolder that is not entered refuses nothing', async () => {
    const base = tree({ 'high/gone': link('nowhere'), 'high/out': link('..'), 'low/a.md': md() });
    expect(outline(base, await agents(base, ['high', 'low'], { depth: 0 }))).toEqual({
      definitions: ['a low/a.md'],
    });
  });

  test('a chain of links ends at a stated length', async () => {
    const step = 'n'.repeat(200);
    const chain = Array.from({ length: 30 }, (_, n) => [`store/${n}/${step}`, link(`../${n + 1}`)]);
    const base = tree({ ...Object.fromEntries(chain), r: link('store/0') });
    const { refusedRoots } = await agents(base, ['r'], { within: [join(base, 'store')] });
    expect(refusedRoots[0].error.message).toContain('at most 4,096 characters');
  });
});

describe('naming by path', () => {
  test('keeps subfolders apart, and takes no name from a header', async () => {
    const base = tree({
      'r/s/SKILL.md': md('name: other'),
      'commands/git/status.md': md('name: status'),
      ...filled(md(), 'commands/status.md', 'commands/svn/old/status.MD'),
    });
    const catalog = await skills(base, ['r', 'commands'], { naming: 'path' });
    expect(names(catalog)).toEqual(['s', 'git:status', 'status', 'svn:old:status']);
  });

  test('a refused file holds that name, and no other', async () => {
    const base = tree({
      'high/git/a.md': md('name: a', 'maxTurns: 0'),
      ...filled(md(), 'low/git/a.md', 'low/a.md'),
    });
    expect(outline(base, await agents(base, ['high', 'low'], { naming: 'path' }))).toEqual({
      definitions: ['a low/a.md'],
      refused: ['git:a high/git/a.md invalid-value'],
      shadowed: ['git:a low/git/a.md by high/git/a.md'],
    });
  });
});

test('the root that passes maxTotalBytes is refused, with all lower ones, and a link adds nothing', async () => {
  const base = tree({
    ...filled('x'.repeat(100), 'top/a.md', 'high/b.md', 'high/c.md'),
    'top/alias.md': link('a.md'),
    'low/c.md': '',
  });
  const within = (maxTotalBytes) => agents(base, ['top', 'high', 'low'], { maxTotalBytes });
  expect(names(await within(300))).toEqual(['a', 'alias', 'b', 'c']);
  const over = await within(299);
  expect(outline(base, over)).toEqual({
    definitions: ['a top/a.md', 'alias top/alias.md'],
    refusedRoots: ['high limit-exceeded'],
  });
  expect(over.refusedRoots[0].error.message).toContain('at most 299 bytes');
});

describe('a file that many links lead to', () => {
  test('is opened once for a whole bundle, and is refused at each path', () => {
    const paths = ['skills/s/SKILL.md', 'commands/a.md', 'commands/b.md', 'agents/c.md'];
    const path = tree({ 'real.md': BROKEN });
    writeTree(path, filled(link(join(path, 'real.md')), ...paths));
    const openSync = vi.fn(disk.openSync);
    const { skills, agents } = loadBundleSync({ path, fs: { ...disk, openSync }, onRefusal() {} });
    expect(openSync).toHaveBeenCalledOnce();
    const sources = [...skills.refused, ...agents.refused].map(({ error }) => error.diagnostics[0].source);
    expect(sources).toEqual(paths.map((each) => join(path, each)));
  });

  test.each([
    ['symbolic', disk.symlinkSync],
    ['hard', disk.linkSync],
  ])('is held in memory once, if they are %s', (_, makeLink) => {
    const base = tree({ 'agents/big.md': md('tools: Read').padEnd(4 * 2 ** 20, 'x') });
    for (let n = 0; n < 200; n++) makeLink(join(base, 'agents/big.md'), join(base, `agents/${n}.md`));
    const code = `const { agents } = await loadBundle({ path: '.' });
      console.log(agents.definitions.length, process.resourceUsage().maxRSS < 256 * 1024)`;
    expect(host(base, code, 'NODE_OPTIONS=--max-old-space-size=256').stdout).toBe('201 true\n');
  });
});
