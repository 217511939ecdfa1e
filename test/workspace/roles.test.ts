// Which roles a file gets, by where it lies.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkProject } from '../../src/node/index.js';
import { openProject } from '../../src/workspace/project.js';
import { report } from '../support/cli.js';
import { BROKEN, filled, link, md, tree } from '../support/tree.js';

const PLUGIN = 'p/.claude-plugin/plugin.json';
const MARKET = '.claude-plugin/marketplace.json';
const json = JSON.stringify;

/** Each role as `profile name`, with `!` if the host passes over the file. */
function rolesOf(path, more = {}, request = {}) {
  const cwd = tree({ [path]: md(), 'other/SKILL.md': md(), ...more });
  const file = openProject({ cwd, paths: ['.'], preset: 'claude', ...request }).files.find(
    ({ source }) => source === path,
  );
  return (file?.roles ?? [])
    .map(({ profile, naming, skipped }) => `${skipped ? '!' : ''}${profile.name} ${naming?.of('n') ?? '-'}`)
    .sort();
}

test.each([
  ['.claude/agents/commands/a.md', ['claude-agent n']],
  ['.claude/agents/s/SKILL.md', ['claude-agent n']],
  ['.claude/agents/a.MD', ['!claude-agent n']],
  ['sub/.Claude/Agents/a.md', ['claude-agent n']],
  ['.claude/commands/README.md', ['claude-skill README']],
  ['.claude/commands/git/status.md', ['claude-skill git:status']],
  ['.claude/commands/k/SKILL.md', ['claude-skill k']],
  ['.claude/skills/s/SKILL.md', ['claude-skill s']],
  ['.claude/skills/s/skill.md', ['!claude-skill s']],
  ['.claude/skills/group/s/SKILL.md', ['!claude-skill s']],
  ['.claude/skills/s/agents/notes.md', []],
  ['.claude/commands/.claude/agents/a.md', ['claude-agent n', 'claude-skill .claude:agents:a']],
  ['docs/agents/commands/a.md', ['claude-skill -']],
  ['docs/agents/README.md', []],
])('%s', (path, roles) => {
  expect(rolesOf(path)).toEqual(roles);
});

describe('in a plugin', () => {
  test.each([
    [{}, 'p/agents/sub/a.md', ['claude-plugin-agent p:sub:n']],
    [{ name: 'q' }, 'p/skills/s/SKILL.md', ['claude-skill q:n']],
    [{}, 'p/SKILL.md', ['claude-skill p:n']],
    [{ skills: '.' }, 'p/SKILL.md', ['claude-skill p:n']],
    [{ agents: ['./team/a.txt'] }, 'p/team/a.txt', ['claude-plugin-agent p:n']],
    [{ agents: ['./team/a.md'] }, 'p/agents/b.md', ['!claude-plugin-agent p:n']],
    [
      { commands: './team', agents: './team/a.md' },
      'p/team/a.md',
      ['claude-plugin-agent p:n', 'claude-skill p:a'],
    ],
    [{ commands: { ship: { source: './team/a.md' } } }, 'p/team/a.md', ['claude-skill p:ship']],
  ])('with the manifest %j, %s', (manifest, path, roles) => {
    expect(rolesOf(path, { [PLUGIN]: json(manifest) })).toEqual(roles);
  });

  test.each([
    [{ source: './p' }, 'p/agents/a.md', ['claude-plugin-agent e:n']],
    [{ source: './p/', agents: './team/a.md' }, 'p/team/a.md', ['claude-plugin-agent e:n']],
    [{ source: './p', agents: './team/a.md' }, 'p/agents/a.md', ['claude-plugin-agent e:n']],
    [{ source: './p', agents: './team/a.md', strict: false }, 'p/agents/a.md', ['!claude-plugin-agent e:n']],
    [{ source: './', commands: './team' }, 'team/a.md', ['claude-skill e:a']],
    [{ source: 'p' }, 'plugins/p/agents/a.md', ['claude-plugin-agent e:n']],
    [{ source: { source: 'github', repo: 'a/b' }, agents: './team' }, 'team/a.md', []],
  ])('with the entry %j, %s', (entry, path, roles) => {
    const market = { metadata: { pluginRoot: './plugins' }, plugins: [{ name: 'e', ...entry }] };
    expect(rolesOf(path, { [MARKET]: json(market) })).toEqual(roles);
  });

  test('a file that both its usual folder and the manifest hold is loaded', async () => {
    const cwd = tree({
      [PLUGIN]: json({ agents: './agents/a.md' }),
      'p/agents/a.md': md(),
      'p/agents/README.md': 'Notes',
    });
    expect(await checkProject({ cwd })).toEqual({ files: 1, findings: [] });
  });

  test('roles do not depend on the working directory', async () => {
    const base = tree({ [PLUGIN]: '{}', 'p/agents/a.md': md('maxTurns: 0') });
    expect((await checkProject({ cwd: join(base, 'p/agents') })).findings).toMatchObject([
      { source: 'a.md', field: 'maxTurns' },
    ]);
  });

  test.each([
    [PLUGIN, '{\n"agents": 1}', 'invalid-manifest'],
    [PLUGIN, '{\n"agents": "../a.md"}', 'outside-root'],
    [MARKET, '\uFEFF{"plugins": [\r\n{"name": "e"}]}', 'invalid-manifest'],
  ])('%s of %j is a finding, however it is ignored, and the run goes on', async (path, content, code) => {
    const cwd = tree({ [path]: content, '.claude/agents/a.md': BROKEN });
    const { findings } = await checkProject({ cwd, config: { ignore: ['**/*.json', '**/.claude-plugin'] } });
    expect(findings).toHaveLength(2);
    expect(findings.find(({ source }) => source === path)).toMatchObject({
      code,
      line: 2,
      severity: 'error',
    });
  });

  test('a manifest can be named by itself', async () => {
    const cwd = tree({ [PLUGIN]: '{', 'q/.claude-plugin/plugin.json': '{}' });
    expect((await checkProject({ cwd, paths: [PLUGIN] })).findings).toMatchObject([
      { code: 'invalid-manifest' },
    ]);
    expect((await checkProject({ cwd, paths: ['q/.claude-plugin/plugin.json'] })).findings).toEqual([]);
    expect((await checkProject({ cwd, paths: ['p/.claude-plugin'] })).findings).toMatchObject([
      { code: 'invalid-manifest' },
    ]);
  });
});

test('a link gives a file a second role', () => {
  expect(rolesOf('.claude/commands/a.md', { '.claude/agents': link('commands') })).toEqual([
    'claude-agent n',
    'claude-skill a',
  ]);
});

test("the config's files come first, and alone", () => {
  const config = { files: [{ glob: '.claude/agents/*.md', profile: 'agent' }] };
  expect(rolesOf('.claude/agents/a.md', {}, { config })).toEqual(['agent -']);
});

describe('checkProject', () => {
  test('gives what the command prints', async () => {
    const cwd = tree({
      ...filled(BROKEN, '.claude/agents/a.md', '.opencode/agent/a.md'),
      's/SKILL.md': md('name: a #1'),
    });
    const { files, findings } = report(cwd, ['check']);
    expect(findings).toHaveLength(3);
    expect(await checkProject({ cwd })).toStrictEqual({ files, findings });
  });

  test.each([
    [{ paths: ['none'] }, /does not exist/],
    [{ preset: 'claud' }, /Unknown preset/],
    [{ config: { presets: 'claude' } }, /only the keys/],
    [{ config: 'none.json' }, /none.json/],
  ])('is rejected for %j', async (options, message) => {
    await expect(checkProject({ cwd: tree({ 's/SKILL.md': md() }), ...options })).rejects.toThrow(message);
  });
});
