import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { cli } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, link, md, tree } from '../support/tree.js';

const hooks = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));

/** Runs a hook as pre-commit would: its entry, its arguments, then the files. */
function run(id, cwd, files, variables = {}) {
  const { entry, args = [] } = hooks.find((hook) => hook.id === id);
  const env = { PATH: process.env.PATH, PRE_COMMIT: '1', ...variables };
  return cli(cwd, [...entry.split(' ').slice(1), ...args, ...files], { env });
}

test('the check looks at the staged definitions alone', () => {
  const root = tree({ '.claude/agents/old.md': BROKEN, 'README.md': BROKEN, '--fix': '' });
  expect(run('frontmatter-check', root, ['README.md', '--fix'])).toMatchObject({ status: 0, stderr: '' });
  expect(run('frontmatter-check', root, ['README.md', '.claude/agents/old.md']).status).toBe(1);
});

test('the check is given every type of entry, and follows a symlink to a skill', () => {
  expect(hooks.find(({ id }) => id === 'frontmatter-check').types).toEqual([]);
  const root = tree({ 'shared/a/SKILL.md': BROKEN, '.claude/skills/a': link('../../shared/a') });
  expect(run('frontmatter-check', root, ['.claude/skills/a']).status).toBe(1);
});

describe('the push hook', () => {
  const AGENT = '.claude/agents/a.md';
  const agent = (tools) => ({ [AGENT]: md('name: a', 'description: b', `tools: ${tools}`) });

  /** A clone with no origin/HEAD, on the default branch `trunk`. Its branch `change` widens an agent. */
  function clone() {
    const repo = repository(agent('Read'), null);
    const widened = repo.commit(agent('Bash'));
    const origin = tree();
    repo.git('init', '--bare', '--initial-branch=trunk', origin);
    repo.git('remote', 'add', 'origin', origin);
    repo.git('switch', '--create', 'trunk', 'main');
    const push = (branch, variables) =>
      run('frontmatter-gate', repo.root, [], { PRE_COMMIT_LOCAL_BRANCH: branch, ...variables });
    return { ...repo, widened, push };
  }

  test("judges what is pushed against the remote's default branch, once it has one", () => {
    const { git, push, widened } = clone();
    expect(push('trunk')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('push was not judged'),
    });
    git('push', 'origin', 'trunk');
    expect(push('trunk')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('also pushed: change'),
    });
    expect(push('HEAD', { PRE_COMMIT_TO_REF: widened }).status).toBe(3);
  });

  test('takes every file of an orphan branch as new', () => {
    const { git, commit, push } = clone();
    git('push', 'origin', 'trunk');
    git('switch', '--orphan', 'pages');
    commit({ 'index.html': '' });
    expect(push('pages').status).toBe(0);
    commit(agent('Read'));
    git('switch', 'trunk');
    expect(push('pages').status).toBe(3);
  });

  test("judges every ref that git names, with the gate's options", () => {
    const { root, git, widened } = clone();
    const none = '0'.repeat(40);
    const input = [git('rev-parse', 'main'), none, widened]
      .map((id) => `a ${id} refs/heads/b ${none}\n`)
      .join('');
    const env = { PATH: process.env.PATH };
    const { status, stdout } = cli(root, ['pre-push', '--format', 'json', '--base', 'main'], { input, env });
    expect([status, stdout.match(/(?<="verdict": ")\w+/g)]).toEqual([3, ['pass', 'review']]);
  });
});
