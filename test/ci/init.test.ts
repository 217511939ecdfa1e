import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml-stable';
import { cli } from '../support/cli.js';
import { CONFIG, repository } from '../support/repository.js';
import { BROKEN, link, md, tree, writeTree } from '../support/tree.js';
import { COMMIT } from './recipes.js';

const BASELINE = 'frontmatter.baseline.json';
const SIMPLE = '.github/workflows/frontmatter.yml';
const PROTECTED = '.github/workflows/authority-gate.yml';
const SOUND = { '.claude/agents/a.md': md('name: a', 'description: Reads', 'tools: Read') };
const FAULTY = { ...SOUND, '.claude/agents/b.md': BROKEN };

function project(files) {
  const { root, git } = repository(files, null);
  return {
    root,
    git,
    init: (...args) => cli(root, ['init', '--tool', `acme/tools@${COMMIT}`, ...args]),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    changed: () =>
      git('status', '--porcelain', '--untracked-files=all')
        .split('\n')
        .filter(Boolean)
        .map((line) => line.slice(3)),
  };
}

test('a sound project gets its hosts and a workflow, and no baseline', () => {
  const { init, read, changed } = project({
    ...SOUND,
    '.gemini/agents/a.md': md('name: a', 'description: Reads'),
  });
  expect(init()).toMatchObject({ status: 0, stdout: expect.stringContaining('Next steps') });
  expect(changed()).toEqual([SIMPLE, CONFIG]);
  expect(JSON.parse(read(CONFIG))).toEqual({ preset: ['claude', 'gemini'] });
});

test('check is green after init, until there is a new error', () => {
  // Only a named preset looks in a bare agents/ folder.
  const { root, init } = project({ ...FAULTY, 'agents/c.md': BROKEN });
  expect(cli(root, ['check']).status).toBe(1);
  init();
  expect(cli(root, ['check']).status).toBe(0);
  expect(cli(root, ['check', '--no-baseline']).status).toBe(1);
  writeTree(root, { '.claude/agents/d.md': BROKEN });
  expect(cli(root, ['check']).status).toBe(1);
});

test.each([[], ['--protected'], ['--forge=gitlab'], ['--forge=gitlab', '--protected']].map((args) => [args]))(
  'doctor knows what init %j writes',
  (args) => {
    const { root, init } = project(SOUND);
    init(...args);
    expect(JSON.parse(cli(root, ['doctor', '--format=json']).stdout)).toMatchObject({
      ok: true,
      gates: [{ protected: args.includes('--protected') }],
    });
  },
);

test.each([
  ['git@gitlab.example.com:a/github.git', '.gitlab-ci.yml'],
  ['https://gitlab@github.com/a/gitlab.git', SIMPLE],
])('the remote %s gets %s, at the top of the repository', (url, path) => {
  const { root, git, changed } = project(SOUND);
  git('remote', 'add', 'origin', url);
  cli(join(root, '.claude'), ['init', '--tool', `a/b@${COMMIT}`]);
  expect(changed()).toEqual([path, CONFIG]);
});

test('a dry run shows the workflow, and writes nothing', () => {
  const { init, changed, read } = project(FAULTY);
  const { stdout } = init('--dry-run');
  expect(changed()).toEqual([]);
  init();
  expect(stdout).toContain(read(SIMPLE));
  expect(stdout).toContain(read(CONFIG));
});

test.each([
  [CONFIG, '{ "preset": "claude" }'],
  [BASELINE, '{ "files": {}, "version": 1 }'],
  [SIMPLE, 'Mine'],
  [SIMPLE, link('../../nowhere')],
])('%s is kept, and the rest is written', (path, content) => {
  const { init, changed } = project({ ...FAULTY, [path]: content });
  expect(init()).toMatchObject({ status: 0, stdout: expect.stringContaining(`Kept ${path}`) });
  expect(changed()).toEqual([SIMPLE, BASELINE, CONFIG].filter((each) => each !== path));
});

test('a baseline that cannot be read stops it before anything is written', () => {
  const { init, changed } = project({ ...FAULTY, [BASELINE]: 'Mine' });
  expect(init()).toMatchObject({ status: 2, stderr: expect.stringContaining(BASELINE) });
  expect(changed()).toEqual([]);
});

test('nothing is written outside a repository, or through a symlink', () => {
  const outside = tree();
  const result = cli(outside, ['init', '--tool', `a/b@${COMMIT}`]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('not a git repository') });

  const { init, changed } = project({ ...FAULTY, '.github': link(outside) });
  expect(init()).toMatchObject({ status: 2, stderr: expect.stringContaining('.github is a symlink') });
  expect([changed(), readdirSync(outside)]).toEqual([[], []]);
});

test.each([
  'a/b@main',
  `a/b/c@${COMMIT}`,
  `a/$(b)@${COMMIT}`,
  `a/b@${COMMIT}\n  run: c`,
  `a/\${{b}}@${COMMIT}`,
])('the tool %j is refused', (tool) => {
  const { init, changed } = project(SOUND);
  expect([init('--tool', tool).status, changed()]).toEqual([2, []]);
});

test.each(['trunk', 'release/2', '1.0', 'true', 'głóWNA', '主'])('the default branch may be %s', (branch) => {
  const { root, git, init, read } = project(SOUND);
  git('symbolic-ref', 'refs/remotes/origin/HEAD', `refs/remotes/origin/${branch}`);
  init('--protected');
  expect(parse(read(PROTECTED)).on.pull_request_target.branches).toEqual([branch]);
  expect(cli(root, ['doctor']).status).toBe(0);
});

test.each(['a$(b)', 'a;b', `\${{a}}`, 'a,b', '!a', 'a"b'])('the default branch %s is refused', (branch) => {
  const { git, init, changed } = project(SOUND);
  git('symbolic-ref', 'refs/remotes/origin/HEAD', `refs/remotes/origin/${branch}`);
  expect([init('--protected').status, changed()]).toEqual([2, []]);
});

test('without --tool, the address comes from the install, or init says what to pass', () => {
  const { root, read } = project(SOUND);
  const modules = join(tree(), 'node_modules');
  for (const path of ['dist/cli', 'recipes'])
    cpSync(path, join(modules, 'frontmatter-decoder', path), { recursive: true });
  const initFrom = (resolved) => {
    const packages = { 'node_modules/frontmatter-decoder': { resolved } };
    writeTree(modules, { '.package-lock.json': JSON.stringify({ packages }) });
    const main = join(modules, 'frontmatter-decoder/dist/cli/main.cjs');
    return spawnSync(process.execPath, [main, 'init'], { cwd: root, encoding: 'utf8' });
  };

  expect(initFrom(`git+file:///clone#${COMMIT}`).stderr).toContain('Pass --tool OWNER/REPO@COMMIT');
  expect(existsSync(join(root, CONFIG))).toBe(false);
  initFrom(`git+ssh://git@github.com/acme/tools.git#${COMMIT}`);
  expect(read(SIMPLE)).toContain(`uses: acme/tools@${COMMIT}\n`);
});
