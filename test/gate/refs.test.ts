import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, report } from '../support/cli.js';
import { BROKEN, md, tree, writeTree } from '../support/tree.js';
import { CONFIG, PASS, repository, review } from './repository.js';

const AGENT = 'agents/a.md';
const WIDENED = `${AGENT} authority-widened tools`;

function widenedRepository() {
  const repo = repository({ [AGENT]: md('tools: Read') });
  repo.commit({ [AGENT]: md('tools: Read SECRET') });
  return repo;
}

describe('the decision', () => {
  test('is pinned to commits, and the same on a rerun from any folder', () => {
    const { git, gate, root } = widenedRepository();
    const first = gate();
    expect(first).toMatchObject({
      base: git('rev-parse', 'main'),
      head: git('rev-parse', 'change'),
      hash: expect.stringMatching(/^[0-9a-f]{64}$/),
    });
    expect(report(join(root, 'agents'), ['gate', '--base', first.base, '--head', 'change'])).toEqual(first);
    expect(gate('--excerpt').hash).toBe(first.hash);
  });

  test('gets another pin and hash when head moves, and another hash under another policy', () => {
    const { commit, gate } = repository({}, null);
    const first = gate('--preset', 'robota');
    expect(gate('--preset', 'claude').hash).not.toBe(first.hash);
    const head = commit();
    const second = gate('--preset', 'robota');
    expect(second).toMatchObject({ ...PASS, head });
    expect(second.hash).not.toBe(first.hash);
  });

  test('owes nothing to the work tree or the index, and writes to neither', () => {
    const { git, gate, root } = widenedRepository();
    const clean = gate();
    writeTree(root, { [AGENT]: md('tools: Read'), [CONFIG]: '{', 'agents/b.md': BROKEN });
    git('add', AGENT);
    const status = git('status', '--porcelain');
    expect(gate()).toEqual(clean);
    expect(git('status', '--porcelain')).toBe(status);
  });

  test('is not swayed by a replacement ref, and needs no work tree', () => {
    const { git, root } = widenedRepository();
    git('replace', git('rev-parse', `change:${AGENT}`), git('rev-parse', `main:${AGENT}`));
    expect(report(join(root, '.git'), ['gate', '--base', 'main'])).toMatchObject(review(WIDENED));
  });

  test('holds against each of several merge bases', () => {
    const { git, commit, commitToBase, gate } = repository({ [AGENT]: md('tools: Read Bash') });
    const fork = commit({ 'other.txt': '' });
    commitToBase({ [AGENT]: md('tools: Read') });
    git('merge', '--no-edit', 'main');
    commit({ [AGENT]: md('tools: Read Bash') });
    git('switch', 'main');
    git('merge', '--no-edit', fork);
    expect(git('merge-base', '--all', 'main', 'change').split('\n')).toHaveLength(2);
    expect(gate('--head', 'change')).toMatchObject(review(WIDENED));
  });
});

test.each([
  ['text', /^agents\/a.md:2:8 warning \[authority-widened\] tools.*Verdict: review.*^head [0-9a-f]{40}$/ms],
  ['json', /^{\n {2}"verdict": "review",\n {2}"base"/],
  ['sarif', /"ruleId": "authority-widened".*"verdict": "review"/s],
  ['github', /^::warning file=agents\/a.md,line=2,/],
])("in %s, a file's text appears only with --excerpt", (format, shape) => {
  const { run } = widenedRepository();
  const { status, stdout, stderr } = run('--base', 'main', '--format', format);
  expect(status).toBe(3);
  expect(stdout).toMatch(shape);
  expect(stdout + stderr).not.toContain('SECRET');
  expect(run('--base', 'main', '--format', format, '--excerpt').stdout).toContain('tools: Read SECRET');
});

describe('it exits with 2 and the remedy', () => {
  const stopped = (remedy) => ({ status: 2, stdout: '', stderr: expect.stringMatching(remedy) });
  const GATE = ['gate', '--base', 'origin/main', '--preset', 'robota'];

  test('outside a repository, and without git', () => {
    expect(cli(tree(), GATE)).toMatchObject(stopped(/inside a clone/));
    expect(cli(tree(), GATE, { env: { PATH: '/nowhere' } })).toMatchObject(stopped(/Install it/));
  });

  test.each([
    [['--base', 'mian'], /--base mian names no commit.*fetch/],
    [['--base', 'main', '--head', 'main..change'], /names no commit/],
    [['--base', 'main:agents'], /names no commit/],
    [['--base=--output=x'], /looks like an option/],
    [['--base', 'main', '--head=-h'], /looks like an option/],
  ])('for %j', (args, remedy) => {
    expect(widenedRepository().run(...args)).toMatchObject(stopped(remedy));
  });

  test("for a tag with the base branch's name", () => {
    const { git, run } = widenedRepository();
    git('tag', 'main', 'change');
    expect(run('--base', 'main')).toMatchObject(stopped(/ambiguous.*refs\/heads\/main/));
  });

  test('in a shallow clone with no merge base', () => {
    const { git, root } = widenedRepository();
    const clone = tree();
    git('clone', '--depth', '1', '--no-single-branch', `file://${root}`, clone);
    expect(cli(clone, GATE)).toMatchObject(stopped(/git fetch --unshallow/));
  });

  test('when an object is missing', () => {
    const { git, run, root } = widenedRepository();
    const id = git('rev-parse', `change:${AGENT}`);
    rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
    expect(run('--base', 'main')).toMatchObject(stopped(/clone/));
  });

  test('for a broken config at base, even if head mends it', () => {
    const broken = repository({}, { preset: 'claud' });
    broken.commit({ [CONFIG]: '{"preset": "claude"}' });
    expect(broken.run('--base', 'main')).toMatchObject(stopped(/base branch.*json:1:11 \[invalid-config\]/s));
  });
});

test("with neither a config nor a preset, it judges what lies in any host's folders", () => {
  const repo = repository({}, null);
  repo.commit({ '.claude/commands/a.md': md('allowed-tools: Bash'), 'commands/b.md': md() });
  expect(repo.gate()).toMatchObject(review('.claude/commands/a.md definition-added'));
});
