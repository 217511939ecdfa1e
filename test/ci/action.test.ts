import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONFIG, repository } from '../support/repository.js';
import { BROKEN, md, tree } from '../support/tree.js';
import { action, pullRequest, run } from './runner.js';

test('no script holds an expression', () => {
  for (const { run: script } of action.runs.steps) expect(script).not.toContain('${{');
});

describe('check', () => {
  test('fails on what is new since base alone, and leaves nothing behind', async () => {
    const { workspace, base } = pullRequest({ 'agents/old.md': BROKEN }, { 'agents/new.md': BROKEN });
    expect(await run(workspace, { base })).toMatchObject({ status: 1, files: ['agents/new.md'] });
    expect(readdirSync(workspace)).toEqual(['.git', 'agents', CONFIG]);
    expect((await run(workspace)).files).toEqual(['agents/new.md', 'agents/old.md']);
  });

  test('passes a change that touches no definition, in a subfolder too', async () => {
    const { workspace, base } = pullRequest({ 'a b/.claude/agents/old.md': BROKEN }, { 'a b/notes.md': '' });
    expect(await run(workspace, { base, 'working-directory': 'a b' })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('hides 1 finding'),
    });
  });

  test('checks everything if the change fixes a config that was broken', async () => {
    const { workspace, base } = pullRequest(
      { [CONFIG]: '{', '.claude/agents/a.md': BROKEN },
      { [CONFIG]: '{}' },
    );
    expect(await run(workspace, { base })).toMatchObject({ status: 1, files: ['.claude/agents/a.md'] });
  });

  test('passes a repository with no definition, and not a folder with no checkout', async () => {
    expect((await run(repository({}).root)).status).toBe(0);
    expect(await run(tree())).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('actions/checkout'),
    });
  });

  test('takes each line of paths as one path', async () => {
    const odd = '--a $(b) "c"';
    const warned = md('name: a #1');
    const { root } = repository({ [`${odd}/agents/a.md`]: warned, 'agents/b.md': warned });
    expect(await run(root, { paths: `${odd}\n\n`, strict: 'true' })).toMatchObject({
      status: 1,
      files: [`${odd}/agents/a.md`],
    });
  });

  test.each([{ command: 'decode' }, { strict: 'yes' }, { baseline: 'gone.json' }, { command: 'gate' }])(
    'refuses %j',
    async (inputs) => expect((await run(repository({}).root, inputs)).status).toBe(2),
  );
});

test.each([
  ['pass', 0, md('tools: Read')],
  ['review', 3, md('tools: Read, Grep, Bash')],
  ['block', 1, BROKEN],
])('gate says %s of a head that a shallow checkout lacks', async (verdict, status, after) => {
  const before = { 'agents/a.md': md('tools: Read, Grep') };
  const { workspace, base, head } = pullRequest(before, { 'agents/a.md': after }, 'main');
  expect(await run(workspace, { command: 'gate', base, head })).toMatchObject({
    status,
    output: `verdict=${verdict}\n`,
    summary: expect.stringContaining('<!-- frontmatter-decoder gate -->'),
  });
});

test.each(['blob:none', 'tree:0'])(
  'gate judges what a sparse checkout with the filter %s lacks',
  async (filter) => {
    const { root, git, commit } = repository({ 'agents/a.md': md('tools: Read') });
    const head = commit({ 'agents/a.md': md('tools: Bash') });
    git('config', 'uploadpack.allowFilter', 'true');
    const workspace = tree();
    git(
      'clone',
      '--quiet',
      '--depth=1',
      '--branch=main',
      '--sparse',
      `--filter=${filter}`,
      `file://${root}`,
      workspace,
    );
    expect((await run(workspace, { command: 'gate', base: git('rev-parse', 'main'), head })).status).toBe(3);
  },
);

test.each(['check', 'gate'])(
  "%s does not blame a change for main's errors when the event lags",
  async (command) => {
    const { root, git, commit, commitToBase } = repository({});
    const base = git('rev-parse', 'main');
    commitToBase({ 'agents/theirs.md': BROKEN });
    git('merge', 'main');
    const head = commit({ 'notes.md': '' });
    git('switch', '--create', 'merge', 'main');
    git('merge', '--no-ff', '--no-edit', 'change');
    const workspace = tree();
    git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${root}`, workspace);

    const event = { PULL_BASE: base, PULL_HEAD: head, GITHUB_BASE_REF: 'main' };
    expect((await run(workspace, { command, base, head }, event)).status).toBe(0);
    expect((await run(workspace, { command, base, head })).status).toBe(1);
  },
);
