// The gate on real repositories, in this process.
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { claude } from '../../src/hosts/claude/layout.js';
import { judgeCommits } from '../../src/node/gate.js';
import { block, hooks, json, PASS, review, SETTINGS, unjudged } from '../engine/compare/support.js';
import { brief } from '../support/engine.js';
import { CONFIG, inFolder, repository } from '../support/repository.js';
import { BROKEN, filled, link, md, tree, writeTree } from '../support/tree.js';

const AGENT = 'agents/a.md';
const WIDENED = `${AGENT} authority-widened tools`;

function decide({ root }, request) {
  const decision = inFolder(root, () => judgeCommits({ base: 'main', head: 'HEAD', ...request }));
  return { ...decision, found: brief(decision.findings) };
}

function judged(files, changes, config) {
  const repo = repository(files, config);
  repo.commit(changes);
  return decide(repo);
}

function widenedRepository() {
  const repo = repository({ [AGENT]: md('tools: Read') });
  repo.commit({ [AGENT]: md('tools: Read Bash'), 'notes.txt': '' });
  return repo;
}

function setEnvironment(variables) {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

describe('the decision', () => {
  test('is pinned to commits and versions, and the same on a rerun from any folder', () => {
    const repo = widenedRepository();
    const first = decide(repo);
    expect(first).toMatchObject({
      base: repo.git('rev-parse', 'main'),
      head: repo.git('rev-parse', 'change'),
      hash: expect.stringMatching(/^[0-9a-f]{64}$/),
      version: JSON.parse(readFileSync('package.json', 'utf8')).version,
      hostVersions: { claude: claude.version },
      compared: 1,
      notJudged: 1,
    });
    expect(decide({ root: join(repo.root, 'agents') }, { base: first.base, head: 'change' })).toEqual(first);
    expect(decide(repo, { excerpt: true }).hash).toBe(first.hash);
  });

  test("gets another hash when head moves, under another policy, and for another version of a host's facts", () => {
    const repo = repository({}, null);
    const hashes = [decide(repo, { preset: 'robota' }), decide(repo, { preset: 'claude' })];
    repo.commit();
    hashes.push(decide(repo, { preset: 'claude' }));
    const { version } = claude;
    onTestFinished(() => Object.assign(claude, { version }));
    Object.assign(claude, { version: '0' });
    hashes.push(decide(repo, { preset: 'claude' }));
    expect(new Set(hashes.map(({ hash }) => hash)).size).toBe(4);
  });

  test('owes nothing to the work tree or the index, and writes to neither', () => {
    const repo = widenedRepository();
    const clean = decide(repo);
    writeTree(repo.root, { [AGENT]: md('tools: Read'), [CONFIG]: '{', 'agents/b.md': BROKEN });
    repo.git('add', AGENT);
    const status = repo.git('status', '--porcelain');
    expect(decide(repo)).toEqual(clean);
    expect(repo.git('status', '--porcelain')).toBe(status);
  });

  test('is not swayed by a replacement ref, and needs no work tree', () => {
    const { git, root } = widenedRepository();
    git('replace', git('rev-parse', `change:${AGENT}`), git('rev-parse', `main:${AGENT}`));
    expect(decide({ root: join(root, '.git') })).toMatchObject(review(WIDENED));
  });

  test('holds against each of several merge bases', () => {
    const repo = repository({ [AGENT]: md('tools: Read Bash') });
    const { git, commit, commitToBase } = repo;
    const fork = commit({ 'other.txt': '' });
    commitToBase({ [AGENT]: md('tools: Read') });
    git('merge', '--no-edit', 'main');
    commit({ [AGENT]: md('tools: Read Bash') });
    git('switch', 'main');
    git('merge', '--no-edit', fork);
    expect(git('merge-base', '--all', 'main', 'change').split('\n')).toHaveLength(2);
    expect(decide(repo, { head: 'change' })).toMatchObject(review(WIDENED));
  });

  test('sees modes, odd names and submodules as git stores them', () => {
    const odd = ['-a b', ':(glob)*', '"q"\\', 'new\n::error::/x', '日本語']
      .sort()
      .map((name) => `.claude/${name}.sh`);
    const repo = repository(
      { [SETTINGS]: json({ hooks: hooks('true') }), '.claude/commands/a.md': md(), ...filled('', ...odd) },
      null,
    );
    for (const path of [...odd, '.claude/commands/a.md']) chmodSync(join(repo.root, path), 0o755);
    repo.git('add', '--all');
    repo.git('update-index', '--add', '--cacheinfo', `160000,${repo.git('rev-parse', 'HEAD')},kit`);
    repo.git('commit', '--message', 'Modes');
    expect(decide(repo)).toMatchObject(unjudged(...odd, 'kit'));
  });

  test("with neither a config nor a preset, is about what lies in any host's folders", () => {
    const changes = { '.claude/commands/a.md': md('allowed-tools: Bash'), 'docs/b.md': md() };
    expect(judged({}, changes, null)).toMatchObject(
      review('.claude/commands/a.md authority-widened allowed-tools'),
    );
  });
});

describe('where base has moved on', () => {
  function merged(files, inHead, inBase, config) {
    const repo = repository(files, config);
    repo.commit(inHead);
    repo.commitToBase(inBase);
    return decide(repo);
  }

  test("its new symlinks and hooks reach head's files", () => {
    const inBase = { '.claude/commands': link('../store'), [SETTINGS]: json({ hooks: hooks('sh a.sh') }) };
    const inHead = { 'store/a.md': md('allowed-tools: Bash'), 'a.sh': 'b' };
    expect(merged({ 'store/a.md': md(), 'a.sh': 'a' }, inHead, inBase, null)).toMatchObject(
      review('a.sh not-judged', 'store/a.md authority-widened allowed-tools'),
    );
  });

  test('an edit that it has moved among the definitions is for review', () => {
    const [draft, note] = [md('tools: Read'), 'A note'];
    const inHead = { 'drafts/a.md': md(), 'drafts/b.md': md(), 'old.txt': 'Edited', 'new/c.md': md() };
    const inBase = { drafts: null, 'agents/a.md': `${draft}More`, 'old.txt': null, 'moved.txt': note };
    expect(merged({ 'drafts/a.md': draft, 'old.txt': note }, inHead, inBase)).toMatchObject(
      unjudged('drafts/a.md', 'drafts/b.md'),
    );
  });

  test('two harmless edits to what one file grants are for review, since they may widen together', () => {
    const side = (tools, denied, name = 'a') => ({
      [AGENT]: md(`tools: ${tools}`, `description: ${name}`, `disallowedTools: ${denied}`),
    });
    const [fork, listsBash] = [side('Read', 'Bash'), side('Read Bash', 'Bash')];
    expect(merged(fork, listsBash, side('Read', '[]'))).toMatchObject(unjudged(AGENT));
    expect(merged(fork, listsBash, side('Read', 'Bash', 'b'))).toMatchObject(PASS);
  });
});

describe('the policy comes from base', () => {
  const POLICY_CHANGED = `${CONFIG} policy-changed`;

  test('a change that exempts itself is blocked, and still judged', () => {
    const config = JSON.stringify({ preset: 'robota', ignore: ['agents'], policyChange: 'review' });
    expect(judged({ [AGENT]: md('tools: A') }, { [AGENT]: md(), [CONFIG]: config })).toMatchObject(
      block(`${AGENT} authority-widened tools`, POLICY_CHANGED),
    );
  });

  test.each([
    ['removed', null],
    ['broken', '{'],
  ])('a config that is %s blocks', (_, config) => {
    expect(judged({}, { [CONFIG]: config })).toMatchObject(block(POLICY_CHANGED));
  });

  test('so does one that is turned into a link, or one in another spelling', () => {
    const other = 'Frontmatter.Config.json';
    expect(judged({}, { [CONFIG]: link('other.json'), [other]: '{}' }).found).toEqual(
      expect.arrayContaining([POLICY_CHANGED, `${other} policy-changed`]),
    );
  });

  test('so does a new one, where --preset stands in', () => {
    const repo = repository({}, null);
    repo.commit({ [CONFIG]: '{}', [AGENT]: md() });
    const decision = decide(repo, { preset: 'robota' });
    expect(decision).toMatchObject(block(`${AGENT} authority-widened tools`, POLICY_CHANGED));
    expect(decision.findings[1].remedy).toMatch(/change of its own.*maintainer/);
  });

  test('base may soften that to a review', () => {
    const config = { preset: 'robota', policyChange: 'review' };
    expect(judged({}, { [CONFIG]: '{}' }, config)).toMatchObject(review(POLICY_CHANGED));
  });

  test("base's ignore and rules hold", () => {
    const config = { preset: 'robota', ignore: ['test'], rules: { 'misspelled-field': 'error' } };
    expect(judged({}, { 'test/agents/b.md': BROKEN, [AGENT]: md('Tools: A') }, config)).toMatchObject(
      block(`${AGENT} authority-widened tools`, `${AGENT} misspelled-field tools`),
    );
  });

  test("base's newest config decides, and base's own changes are not head's", () => {
    const repo = repository({ [AGENT]: md() });
    repo.commit({ 'team/b.md': md() });
    const files = [{ glob: 'team/*.md', profile: 'agent' }];
    repo.commitToBase({ [CONFIG]: JSON.stringify({ preset: 'robota', files }), [AGENT]: md('tools: A') });
    expect(decide(repo)).toMatchObject(review('team/b.md authority-widened tools'));
  });
});

describe('there is no verdict, and the message has the remedy', () => {
  test('outside a repository', () => {
    expect(() => decide({ root: tree() })).toThrow(/inside a clone/);
  });

  test('if git is only in the working folder, or behind a relative entry of the PATH', () => {
    const { root } = widenedRepository();
    writeTree(root, filled('#!/bin/sh\n', 'git', 'bin/git'));
    for (const path of ['git', 'bin/git']) chmodSync(join(root, path), 0o755);
    setEnvironment({ PATH: ':.:bin' });
    expect(() => decide({ root })).toThrow(/Install it/);
  });

  test('if git does not trust the owner of the repository', () => {
    const repo = widenedRepository();
    setEnvironment({
      GIT_TEST_ASSUME_DIFFERENT_OWNER: '1',
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
    });
    expect(() => decide(repo)).toThrow(/another user owns it.*safe\.directory/s);
  });

  test('for a ref that is unknown, no commit, an option or ambiguous', () => {
    const repo = widenedRepository();
    for (const [request, remedy] of [
      [{ base: 'mian' }, /--base mian names no commit.*fetch/],
      [{ head: 'main..change' }, /names no commit/],
      [{ base: 'main:agents' }, /names no commit/],
      [{ base: '--output=x' }, /looks like an option/],
      [{ head: '-h' }, /looks like an option/],
    ])
      expect(() => decide(repo, request)).toThrow(remedy);
    repo.git('tag', 'main', 'change');
    expect(() => decide(repo)).toThrow(/ambiguous.*refs\/heads\/main/);
  });

  test('in a shallow clone with no merge base', () => {
    const { git, root } = widenedRepository();
    const clone = tree();
    git('clone', '--depth', '1', '--no-single-branch', `file://${root}`, clone);
    expect(() => decide({ root: clone }, { base: 'origin/main' })).toThrow(/git fetch --unshallow/);
  });

  test('when an object is missing', () => {
    const repo = widenedRepository();
    const id = repo.git('rev-parse', `change:${AGENT}`);
    rmSync(join(repo.root, '.git/objects', id.slice(0, 2), id.slice(2)));
    expect(() => decide(repo)).toThrow(/clone/);
  });

  test('for a broken config at base, even if head fixes it', () => {
    const broken = repository({}, { preset: 'claud' });
    broken.commit({ [CONFIG]: '{"preset": "claude"}' });
    expect(() => decide(broken)).toThrow(/base branch.*json:1:11.*invalid-config/s);
  });
});
