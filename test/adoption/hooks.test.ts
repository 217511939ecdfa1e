import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { repository } from '../gate/repository.js';
import { MAIN } from '../support/cli.js';
import { BROKEN, link, md, tree } from '../support/tree.js';

const hooks = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));

/** Runs a hook as pre-commit would: its entry, its arguments, then the files. */
function run(id, cwd, files, variables = {}) {
  const { entry, args } = hooks.find((hook) => hook.id === id);
  const env = { PATH: `${tree({ 'frontmatter-decoder': link(MAIN) })}:${process.env.PATH}`, ...variables };
  return spawnSync('sh', ['-c', `${entry} "$@"`, 'sh', ...args, ...files], { cwd, env, encoding: 'utf8' });
}

test('the check looks at the staged definitions alone', () => {
  const root = tree({ '.claude/agents/old.md': BROKEN, 'README.md': BROKEN, '--fix': '' });
  expect(run('frontmatter-check', root, ['README.md', '--fix'])).toMatchObject({ status: 0, stderr: '' });
  expect(run('frontmatter-check', root, ['README.md', '.claude/agents/old.md']).status).toBe(1);
});

test('the gate judges what is pushed', () => {
  const { root, git, commit } = repository({ 'agents/a.md': md('tools: Read') });
  git('update-ref', 'refs/remotes/origin/HEAD', 'main');
  const pushed = commit({ 'agents/a.md': md('tools: Bash') });
  git('switch', '--quiet', 'main');
  expect(run('frontmatter-gate', root, []).status).toBe(0);
  expect(run('frontmatter-gate', root, [], { PRE_COMMIT_TO_REF: pushed }).status).toBe(3);
});
