// Runs the shell steps of the recipes, with stand-ins for the forge's commands and for npm.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { fillRecipe } from '../../src/ci/recipes.js';
import { codeBlocks, pages } from '../docs/pages.js';
import { MAIN } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, md, tree } from '../support/tree.js';
import { COMMIT, GITLAB, GITLAB_SIMPLE, PROTECTED } from './recipes.js';

const github = parse(PROTECTED);
const gitlab = parse(GITLAB.split('---\n')[1]);
const scriptsOf = ({ steps }) => steps.flatMap(({ run }) => run ?? []);

/** Request 7 widens an agent, and a stranger has left a comment that looks like the gate's. */
function forge(workflow = PROTECTED) {
  const repo = repository({ 'agents/a.md': md('tools: Read'), '.github/workflows/gate.yml': workflow });
  const stub = (script) => `#!/bin/sh\n${script}\n`;
  const client = stub(`exec "${process.execPath}" "${resolve('test/ci/forge.mjs')}" "$@"`);
  const commands = {
    gh: client,
    curl: client,
    npm: stub(
      'mkdir -p "$4/node_modules/.bin" && cp "$(dirname "$0")/frontmatter-decoder" "$4/node_modules/.bin"',
    ),
    'frontmatter-decoder': stub(`exec "${process.execPath}" "${MAIN}" "$@"`),
  };
  const bin = tree(commands);
  for (const name of Object.keys(commands)) chmodSync(join(bin, name), 0o755);

  const FORGE = join(bin, 'state.json');
  const state = () => JSON.parse(readFileSync(FORGE, 'utf8'));
  const update = (more) => writeFileSync(FORGE, JSON.stringify({ ...state(), ...more }));
  const decoy = { id: 0, user: { login: 'a' }, author: { id: 2 }, body: '<!-- frontmatter-decoder gate -->' };
  writeFileSync(FORGE, JSON.stringify({ target: 'main', comments: [decoy] }));
  repo.git('remote', 'add', 'origin', repo.root);

  function push(files) {
    repo.git('clean', '--force');
    repo.git('switch', '--quiet', 'change');
    const head = repo.commit(files);
    repo.git('switch', '--quiet', 'main');
    for (const kind of ['pull', 'merge-requests']) repo.git('update-ref', `refs/${kind}/7/head`, head);
    update({ head });
  }
  push({ 'agents/a.md': md('tools: Bash') });

  const run = (script, env, cwd = repo.root) =>
    spawnSync('bash', ['-e', '-c', script], {
      cwd,
      env: { PATH: `${bin}:${process.env.PATH}`, FORGE, TMPDIR: bin, ...env },
    }).status;
  const hash = () => /hash `(\w+)`/.exec(state().comments[1].body)[1];
  return { ...repo, state, update, push, run, hash, decoy };
}

/** Runs the jobs as GitHub would, and gives the exit code of `judge`. */
function onGitHub({ run }, hash, more = {}) {
  const RUNNER_TEMP = tree({ output: '' });
  const [GITHUB_OUTPUT, report] = [join(RUNNER_TEMP, 'output'), join(RUNNER_TEMP, 'report')];
  const comment = { COMMENTER: 'keeper', COMMENT: hash ? `/merge ${hash}` : '' };
  const env = { RUNNER_TEMP, GITHUB_OUTPUT, GH_REPO: 'o/r', NUMBER: '7', ...comment, ...more };
  const status = run(scriptsOf(github.jobs.judge).join('\n'), env);
  if (status !== 0 || env.QUEUED) return status;

  const [publish, merge] = scriptsOf(github.jobs.publish);
  expect(run(publish, env, report)).toBe(0);
  const HEAD_SHA = /^merge=(.*)/.exec(readFileSync(GITHUB_OUTPUT, 'utf8'))?.[1];
  if (HEAD_SHA) run(merge, { ...env, HEAD_SHA }, report);
  return status;
}

function onGitLab({ run }, HASH = '') {
  const env = { HASH, MR: '7', CI_API_V4_URL: 'api', CI_PROJECT_ID: '1', CI_DEFAULT_BRANCH: 'main' };
  return run(gitlab['authority-gate'].script[0], env);
}

test('the docs show the simple recipe as it is', () => {
  const shown = codeBlocks(pages['docs/ci.md']).map(({ code }) => code);
  expect(shown.slice(1)).toEqual([fillRecipe({ forge: 'github', isProtected: false })]);
});

test("GitLab's simple job fails on a review and on an error, and on nothing else", () => {
  const { run, git, commit } = forge();
  const [script] = parse(GITLAB_SIMPLE)['frontmatter-decoder'].script;
  const start = () => run(script, { CI_MERGE_REQUEST_DIFF_BASE_SHA: git('rev-parse', 'main') });
  git('switch', '--quiet', 'change');
  expect(start()).toBe(3);
  commit({ 'agents/a.md': BROKEN });
  expect(start()).toBe(1);
  commit({ 'agents/a.md': md('tools: Read', 'description: New') });
  expect(start()).toBe(0);
});

describe.skipIf(spawnSync('jq', ['--version']).error)('the protected forms, where jq is installed', () => {
  test.each([
    ['GitHub', onGitHub],
    ['GitLab', onGitLab],
  ])(
    'on %s, one comment is kept, and only the approved commit is merged',
    { timeout: 120_000 },
    (_, start) => {
      const site = forge();
      const { state, update, push, hash, decoy } = site;
      start(site);
      const first = hash();

      push({ 'agents/a.md': md() });
      start(site, first);
      expect(hash()).not.toBe(first);

      // Head moves between the judgement and the merge.
      const { head } = state();
      update({ head: 'another' });
      start(site, hash());
      expect(state().merged).toBeUndefined();

      update({ head });
      start(site, hash());
      expect(state()).toMatchObject({
        merged: head,
        comments: [decoy, { body: expect.stringContaining('approved') }],
      });

      update({ merged: undefined });
      push({ 'agents/a.md': BROKEN });
      const blocked = site.gate('--head', 'change');
      start(site, blocked.hash);
      expect([blocked.verdict, hash()]).toEqual(['block', blocked.hash]);
      expect(state().merged).toBeUndefined();
    },
  );

  test.each([
    ['GitHub', onGitHub],
    ['GitLab', onGitLab],
  ])('on %s, nothing is merged if doctor fails', (_, start) => {
    const site = forge(PROTECTED.replace(COMMIT, 'main'));
    expect(start(site, site.gate('--head', 'change').hash)).toBe(1);
    expect(site.state().merged).toBeUndefined();
  });

  test("in GitHub's merge queue, only a block fails", () => {
    const site = forge();
    expect(onGitHub(site, '', { QUEUED: site.state().head })).toBe(0);
    site.push({ 'agents/a.md': BROKEN });
    expect(onGitHub(site, '', { QUEUED: site.state().head })).toBe(1);
  });

  test("on GitHub, a stranger's approval counts for nothing", () => {
    const site = forge();
    onGitHub(site, site.gate('--head', 'change').hash, { COMMENTER: 'stranger' });
    expect(site.state().merged).toBeUndefined();
  });
});
