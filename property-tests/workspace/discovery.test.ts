import { execFileSync } from 'node:child_process';
import { realpathSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Policy } from '../../src/engine/policy.js';
import { Stakes } from '../../src/gate/stakes.js';
import { loadBundleSync } from '../../src/node/index.js';
import { CommitTree } from '../../src/trees/git/commit.js';
import { changesBetween, readFolders } from '../../src/trees/git/folders.js';
import { Objects } from '../../src/trees/git/objects.js';
import { Locator } from '../../src/workspace/locator.js';
import { openProject } from '../../src/workspace/project.js';
import { link, md, tree, writeTree } from '../../test/support/tree.js';
import { check } from '../settings.js';

const oneOf = fc.constantFrom;
const joined = (...parts) => fc.tuple(...parts).map((names) => names.filter(Boolean).join('/'));

const anchor = oneOf(
  'p',
  'p',
  'p',
  '',
  '.claude',
  'x/.claude',
  'p/.claude',
  '.github',
  '.opencode',
  '.gemini',
  '.cursor',
);
const root = oneOf('agents', 'commands', 'skills', 'team', '');
const path = joined(
  anchor,
  root,
  oneOf('', '', 's', 'commands', 's/deep'),
  oneOf('a.md', 'b.MD', 'SKILL.md', 'skill.md', 'README.md', 'c.agent.md', 'd.txt'),
);

const declared = oneOf('.', './team', './team/s', './team/a.md', './team/d.txt', './agents/a.md', './linked');
const paths = fc.oneof(declared, fc.array(declared, { maxLength: 2 }));
const components = fc.record(
  {
    skills: paths,
    agents: paths,
    commands: fc.oneof(
      paths,
      declared.map((source) => ({ named: { source } })),
    ),
  },
  { requiredKeys: [] },
);
const entry = fc
  .tuple(components, oneOf('./p', './'), fc.boolean())
  .map(([named, source, strict]) => ({ ...named, source, strict }));
const linkAt = fc.tuple(
  oneOf('p/linked', 'p/agents/more', '.claude/skills/more', 'p/commands/e.md'),
  oneOf('p/team', 'p/team/a.md', 'p', 'nowhere'),
);

const layout = fc
  .tuple(
    fc.array(path, { minLength: 12, maxLength: 40 }),
    components,
    fc.array(entry, { maxLength: 2 }),
    fc.array(linkAt, { maxLength: 2 }),
  )
  .map(([files, plugin, plugins, links]) => ({
    ...Object.fromEntries(files.map((file, index) => [file, md(`name: n${index}`)])),
    ...Object.fromEntries(links.map(([at, target]) => [at, link(relative(join(at, '..'), target) || '.')])),
    'p/.claude-plugin/plugin.json': JSON.stringify(plugin),
    '.claude-plugin/marketplace.json': JSON.stringify({ plugins }),
  }));

const describeRoles = (roles) =>
  [
    ...new Set(
      roles.filter(({ doubtful }) => !doubtful).map(({ profile, kind }) => `${profile.name} ${kind}`),
    ),
  ].sort();

function onDisk(cwd, preset) {
  const { files } = openProject({ cwd, paths: ['.'], preset });
  return new Map(
    files
      .filter(({ kind, roles }) => kind === 'file' && roles.length > 0)
      .map(({ real, roles }) => [relative(cwd, real), roles]),
  );
}

function inCommit(cwd, preset) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8' }).trim();
  git('add', '--all', '--force');
  const commit = git('commit-tree', '--no-gpg-sign', '-m', 'A tree', git('write-tree'));

  const objects = new Objects();
  const top = readFolders([commit], objects).get(commit);
  const everything = changesBetween({ entries: new Map() }, top).map((change) => change.path);
  const [policy, files] = [new Policy({ preset }, '/'), new CommitTree(top, objects)];
  const stakes = new Stakes(policy, objects, new Set(everything), new Set());
  stakes.add({ tree: files, locator: new Locator(files, policy) }, [], true);
  return new Map([...stakes.roles].map(([real, roles]) => [real.slice(1), roles]));
}

test('check and the gate find the same files in the same roles, and a bundle loads no others', () => {
  const base = tree();
  execFileSync('git', ['init', '--quiet', '--bare', join(base, 'git')]);
  const cwd = join(base, 'work');
  vi.stubEnv('GIT_DIR', join(base, 'git')).stubEnv('GIT_WORK_TREE', cwd);
  onTestFinished(vi.unstubAllEnvs);
  let loadedInAll = 0;

  check(
    fc.property(layout, oneOf('auto', 'claude', 'robota'), (files, preset) => {
      rmSync(cwd, { recursive: true, force: true });
      writeTree(cwd, files);
      const [checked, gated] = [onDisk(cwd, preset), inCommit(cwd, preset)];
      const described = (found) => new Map([...found].map(([file, roles]) => [file, describeRoles(roles)]));
      expect(described(gated)).toEqual(described(checked));

      const bundle = loadBundleSync({ path: join(cwd, 'p'), onRefusal: () => {} });
      for (const [catalog, kinds] of bundle.ok
        ? [
            [bundle.skills, ['skill', 'command']],
            [bundle.agents, ['agent']],
          ]
        : []) {
        for (const { path: loaded } of catalog.definitions) {
          const roles = checked.get(relative(cwd, realpathSync(loaded))) ?? [];
          expect(
            roles.some(({ naming, kind }) => naming && kinds.includes(kind)),
            loaded,
          ).toBe(true);
          loadedInAll++;
        }
      }
    }),
    { numRuns: 60 },
  );
  expect(loadedInAll).toBeGreaterThan(60);
}, 120_000);
