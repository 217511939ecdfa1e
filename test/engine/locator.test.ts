// Which roles a file gets, by where it lies.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configFromObject } from '../../src/engine/config.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { nameIn } from '../../src/hosts/naming.js';
import { checkProject } from '../../src/node/index.js';
import { memoryTree } from '../../src/trees/memory.js';
import { file, NAMED } from '../hosts/support.js';
import { check } from '../support/engine.js';
import { BROKEN, filled, link, md, tree } from '../support/tree.js';

const PLUGIN = 'p/.claude-plugin/plugin.json';
const MARKET = '.claude-plugin/marketplace.json';
const json = JSON.stringify;

/** Each role as `profile name`, with `!` if the host passes over the file. */
function rolesOf(path, more = {}, config = {}) {
  const policy = new Policy(configFromObject({ preset: 'claude', ...config }), '/');
  const { files } = wholeProject(memoryTree({ [path]: md(), ...more }).tree, policy);
  return (files.find((each) => each.path === `/${path}`)?.roles ?? [])
    .map((role) => `${role.skipped ? '!' : ''}${role.profile.name} ${nameIn(role, 'n') ?? '-'}`)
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

  test('a file that both its usual folder and the manifest hold is loaded', () => {
    const files = {
      [PLUGIN]: json({ name: 'p', agents: './agents/a.md' }),
      'p/agents/a.md': md(),
      'p/agents/README.md': 'Notes',
    };
    expect(check(files)).toMatchObject({ files: 2, findings: [] });
  });

  test('roles do not depend on the working directory', async () => {
    const base = tree({ [PLUGIN]: json({ name: 'p' }), 'p/agents/a.md': md('maxTurns: 0') });
    expect((await checkProject({ cwd: join(base, 'p/agents') })).findings).toMatchObject([
      { source: 'a.md', field: 'maxTurns' },
    ]);
  });

  test.each([
    [PLUGIN, '{"name": "p",\n"agents": 1}', 'invalid-manifest'],
    [PLUGIN, '{"name": "p",\n"agents": "../a.md"}', 'outside-root'],
    [
      MARKET,
      '\uFEFF{"name": "m", "owner": {"name": "o"}, "plugins": [\r\n{"name": "e"}]}',
      'invalid-manifest',
    ],
  ])('%s of %j is a finding, however it is ignored, and the run goes on', (path, content, code) => {
    const files = { [path]: content, '.claude/agents/a.md': BROKEN };
    const { findings } = check(files, 'auto', { ignore: ['**/*.json', '**/.claude-plugin'] });
    expect(findings).toHaveLength(2);
    expect(findings.find(({ source }) => source === path)).toMatchObject({
      code,
      line: 2,
      severity: 'error',
    });
  });

  test('a manifest can be named by itself', async () => {
    const cwd = tree({ [PLUGIN]: '{', 'q/.claude-plugin/plugin.json': json({ name: 'q' }) });
    expect((await checkProject({ cwd, paths: [PLUGIN] })).findings).toMatchObject([
      { code: 'invalid-manifest' },
    ]);
    expect((await checkProject({ cwd, paths: ['q/.claude-plugin/plugin.json'] })).findings).toEqual([]);
    expect((await checkProject({ cwd, paths: ['p/.claude-plugin'] })).findings).toMatchObject([
      { code: 'invalid-manifest' },
    ]);
  });
});

test('a symlink gives a file a second role', async () => {
  const cwd = tree({
    '.claude/commands/a.md': md('description: b', 'shell: []'),
    '.claude/agents': link('commands'),
  });
  const { findings } = await checkProject({ cwd });
  expect(findings.map(({ code, field }) => `${code} ${field}`)).toEqual([
    'invalid-type shell',
    'missing-field name',
  ]);
});

test('a page that a symlink makes a skill is reported by its own path', async () => {
  const cwd = tree({
    'agents/README.md': BROKEN,
    '.gemini/skills/a/SKILL.md': link('../../../agents/README.md'),
  });
  expect((await checkProject({ cwd })).findings).toMatchObject([
    { source: 'agents/README.md', hosts: ['gemini'] },
  ]);
});

test("the config's files come first, and alone", () => {
  const config = { files: [{ glob: '.claude/agents/*.md', profile: 'agent' }] };
  expect(rolesOf('.claude/agents/a.md', {}, config)).toEqual(['agent -']);
});

describe('the preset auto', () => {
  /** Each host refuses another key of this header. */
  const TELLTALE = file(
    `${NAMED}shell: []\ncolor: {}\ntarget: []\nsubtask: []\nreadonly: []\nmode: {}\napplyTo: {}`,
  );
  const refused = (files, preset) => {
    const { findings } = check(files, preset);
    const refusals = findings.filter(({ severity, code }) => severity === 'error' || code === 'invalid-type');
    return refusals.map(({ field }) => field ?? 'any key');
  };

  test.each([
    ['.claude/agents/a.md', ['color']],
    ['any/where/SKILL.md', ['shell']],
    ['.github/skills/a/SKILL.md', []],
    ['.github/agents/README.md', ['target']],
    ['.github/agents/a.md', ['target']],
    ['.github/chatmodes/a.chatmode.md', ['target']],
    ['agents/a.agent.md', ['target']],
    ['.github/prompts/a.prompt.md', ['mode']],
    ['.github/instructions/deep/a.instructions.md', ['applyTo']],
    ['.opencode/agent/deep/a.md', ['color', 'mode']],
    ['.opencode/modes/a.md', ['color', 'mode']],
    ['.opencode/commands/a.md', ['subtask']],
    ['.gemini/agents/a.md', Array(7).fill('any key')],
    ['.cursor/agents/deep/a.mdc', ['readonly']],
  ])('reads %s as its host does', (path, fields) => {
    expect(refused({ [path]: TELLTALE })).toEqual(fields);
  });

  test.each([
    ['.github/agents/a.agent.md', '.github/chatmodes/a.chatmode.md'],
    ['.github/agents/a.md', '.github/agents/deep/a.agent.md'],
    ['.github/prompts/a.prompt.md', '.github/prompts/deep/a.prompt.md'],
    ['.opencode/agent/a.md', '.opencode/mode/a.md'],
    ['.cursor/agents/a.md', '.cursor/agents/deep/a.markdown'],
  ])('gives %s and %s one name, unless a header gives another', (first, second) => {
    const codes = (yaml) => {
      const files = { [first]: file('description: b'), [second]: file(`description: b\n${yaml}`) };
      return check(files).findings.map(({ code }) => code);
    };
    expect([codes(''), codes('name: b')]).toEqual([['duplicate-name'], []]);
  });

  test('claims no bare folder, and no file that a host leaves out', () => {
    const paths = ['agents/a.md', 'commands/a.md', '.gemini/agents/_a.md', '.cursor/rules/a.mdc'];
    expect(refused({ ...filled(TELLTALE, ...paths), 'a/SKILL.md': file(NAMED) })).toEqual([]);
  });

  test("another preset claims nothing in a host's folder", () => {
    const paths = [
      '.github/agents/a.md',
      '.opencode/commands/a.md',
      '.cursor/skills/a/SKILL.md',
      '.gemini/agents/a.md',
    ];
    expect(refused({ ...filled(TELLTALE, ...paths), 'a/SKILL.md': file(NAMED) }, 'claude')).toEqual([]);
  });
});
