// Runs the shell steps of docs/gate-recipes.md, with stand-ins for the forge's commands and for npm.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { MAIN } from '../support/cli.js';
import { BROKEN, md, tree } from '../support/tree.js';
import { repository } from './repository.js';

const [check, github, gitlab] = readFileSync('docs/gate-recipes.md', 'utf8')
  .match(/(?<=```yaml\n).*?(?=```)/gs)
  .map((block) => parse(block));
const scriptsOf = ({ steps }) => steps.flatMap(({ run }) => run ?? []);

/** Request 7 widens an agent, and a stranger has left a comment that looks like the gate's. */
function forge() {
  const repo = repository({ 'agents/a.md': md('tools: Read') });
  const stub = (script) => `#!/bin/sh\n${script}\n`;
  const client = stub(`exec "${process.execPath}" "${resolve('test/gate/forge.mjs')}" "$@"`);
  const commands = {
    gh: client,
    curl: client,
    npm: stub(
      'mkdir -p "$3/node_modules/.bin" && cp "$(dirname "$0")/frontmatter-decoder" "$3/node_modules/.bin"',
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

test('the required check fails on a review, and writes the summary', () => {
  const { run, state } = forge();
  const RUNNER_TEMP = tree();
  const env = {
    RUNNER_TEMP,
    GITHUB_STEP_SUMMARY: join(RUNNER_TEMP, 'summary'),
    BASE_SHA: 'main',
    HEAD_SHA: state().head,
  };
  expect(scriptsOf(check.jobs.gate).map((script) => run(script, env))).toEqual([0, 3]);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toContain('+`Bash`');
});

function onGitHub({ run }, hash, COMMENTER = 'keeper') {
  const RUNNER_TEMP = tree();
  const [GITHUB_OUTPUT, report] = [join(RUNNER_TEMP, 'output'), join(RUNNER_TEMP, 'report')];
  const env = {
    RUNNER_TEMP,
    GITHUB_OUTPUT,
    GH_REPO: 'o/r',
    NUMBER: '7',
    COMMENTER,
    COMMENT: hash ? `/merge ${hash}` : '',
  };
  const [comment, merge] = scriptsOf(github.jobs.publish);
  expect([
    ...scriptsOf(github.jobs.judge).map((script) => run(script, env)),
    run(comment, env, report),
  ]).toEqual([0, 0, 0]);
  const HEAD_SHA = /^merge=(.*)/.exec(readFileSync(GITHUB_OUTPUT, 'utf8'))?.[1];
  if (HEAD_SHA) run(merge, { ...env, HEAD_SHA }, report);
}

function onGitLab({ run }, HASH = '') {
  const env = { HASH, MR: '7', CI_API_V4_URL: 'api', CI_PROJECT_ID: '1', CI_DEFAULT_BRANCH: 'main' };
  run(gitlab['authority-gate'].script[0], env);
}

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
      start(site, site.gate('--head', 'change').hash);
      expect(state().comments[1].body).toContain('Verdict: block');
      expect(state().merged).toBeUndefined();
    },
  );

  test("on GitHub, a stranger's approval counts for nothing", () => {
    const site = forge();
    onGitHub(site, site.gate('--head', 'change').hash, 'stranger');
    expect(site.state().merged).toBeUndefined();
  });
});
