// The rules that depend on where a file lies.
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/check/examine.js';
import { profiles } from '../../src/index.js';
import { checkProject } from '../../src/node/index.js';
import { filled, link, md, tree } from '../support/tree.js';
import { examined, found as foundIn, worded } from './meaning.js';

const PROSE = 'Sort the seeds.\n';
const SKILL = md('description: a');
const agent = (name) => md(`name: ${name}`, 'description: a');
const plugin = (name) => ({ [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) });

const findingsIn = async (files) =>
  worded((await checkProject({ cwd: tree(files), preset: 'claude' })).findings);
const found = async (files) => (await findingsIn(files)).map(({ code, source }) => `${code} ${source}`);

describe('no-header', () => {
  test("finds a skill and a plugin's agent, and says that the agent gets every tool", async () => {
    const files = { ...plugin('p'), ...filled(PROSE, '.claude/skills/s/SKILL.md', 'p/agents/README.md') };
    expect(await findingsIn(files)).toMatchObject([
      { code: 'no-header', source: '.claude/skills/s/SKILL.md', severity: 'warning' },
      { code: 'no-header', source: 'p/agents/README.md', hint: expect.stringContaining('every tool') },
    ]);
  });

  test.each([
    [{ path: 'SKILL.md' }, ['no-header']],
    [{ path: 'SKILL.md.txt' }, []],
    [{ path: 'MY-SKILL.md' }, []],
    [{ kind: 'agent', path: 'agents/SKILL.md' }, []],
    [{ kind: 'command', plugin: 'p', path: 'commands/a.md' }, []],
  ])('in the role %j finds %j', (role, codes) => {
    expect(examine(PROSE, { profile: profiles.skill, ...role }).faults.map(({ code }) => code)).toEqual(
      codes,
    );
  });

  test.each([
    ['agentskills', PROSE, ['missing-field', 'missing-field']],
    ['agentskills', `\n${agent('a')}`, ['malformed-delimiter']],
    ['claude-skill', `\n${SKILL}`, ['malformed-delimiter']],
  ])('gives way to its cause, in %s %j', (profile, text, codes) => {
    const { faults } = examine(text, { profile: profiles[profile], path: 'a/SKILL.md' });
    expect(faults.map(({ code }) => code)).toEqual(codes);
  });

  test("leaves a command, a note among a project's agents and a skill's other files alone", async () => {
    const paths = ['.claude/commands/c.md', '.claude/agents/README.md', '.claude/skills/s/notes.md'];
    expect(await found({ ...filled(PROSE, ...paths), '.claude/skills/s/SKILL.md': SKILL })).toEqual([]);
  });
});

describe('name-mismatch', () => {
  test.each([
    ['agentskills', 'name: a', 'a/b/SKILL.md', ['name-mismatch a']],
    ['agentskills', 'name: a', 'x/y/z/a/SKILL.md', []],
    ['agentskills', 'name: \u00e9', 'e\u0301/SKILL.md', []],
    ['agentskills', 'name: a', 'SKILL.md', []],
    ['agentskills', 'name: [a]', 'b/SKILL.md', ['invalid-type [a]']],
    ['skill', 'name: a', 'b/SKILL.md', []],
  ])('in %s, %j at %s gets %j', (profile, yaml, path, findings) => {
    expect(foundIn(profile, `${yaml}\ndescription: b`, { path })).toEqual(findings);
    for (const { field } of examined(profile, `${yaml}\ndescription: b`, { path }).faults)
      expect(field).toBe('name');
  });
});

describe('not-loaded', () => {
  test.each([
    'skills/s/skill.md',
    'skills/group/s/SKILL.md',
    'skills/s.md',
    'skills/SKILL.md',
    'commands/a.MD',
    'agents/a.MD',
  ])('finds %s', async (path) => {
    expect(await found({ [`.claude/${path}`]: agent('a') })).toEqual([`not-loaded .claude/${path}`]);
  });

  test('finds a skill.md in a collection of skills, and takes no page or command for one', async () => {
    const files = {
      'skills/s/skill.md': SKILL,
      ...filled(PROSE, 'docs/skill.md', '.claude/commands/skill.md'),
    };
    expect(await found(files)).toEqual(['not-loaded skills/s/skill.md']);
  });

  test('leaves alone a note, and a deep skill that a manifest names', async () => {
    const files = {
      '.claude/skills/notes.md': PROSE,
      'p/.claude-plugin/plugin.json': '{"name":"p","skills":["./skills/group"]}',
      'p/skills/group/s/SKILL.md': SKILL,
    };
    expect(await found(files)).toEqual([]);
  });
});

describe('duplicate-name', () => {
  test('finds two agents, each at its name and with the path of the other', async () => {
    const [first, second] = ['.claude/agents/a.md', '.claude/agents/old/b.md'];
    expect(await findingsIn(filled(agent('a'), first, second))).toMatchObject([
      { code: 'duplicate-name', source: first, line: 2, column: 7, hint: expect.stringContaining(second) },
      { code: 'duplicate-name', source: second, hint: expect.stringContaining(first) },
    ]);
  });

  test('finds a command with the name of a skill', async () => {
    const paths = ['.claude/commands/s.md', '.claude/skills/s/SKILL.md'];
    expect(await found(filled(SKILL, ...paths))).toEqual(paths.map((path) => `duplicate-name ${path}`));
  });

  test.each([
    [
      'two plugins',
      { ...plugin('p'), ...plugin('q'), ...filled(agent('a'), 'p/agents/a.md', 'q/agents/a.md') },
    ],
    ['two projects', filled(agent('a'), 'x/.claude/agents/a.md', 'y/.claude/agents/a.md')],
    ['an agent and a skill', filled(agent('a'), '.claude/agents/a.md', '.claude/skills/a/SKILL.md')],
    [
      'skills, which go by their folders',
      filled(agent('a'), '.claude/skills/a/SKILL.md', '.claude/skills/b/SKILL.md'),
    ],
    ['commands in two folders', filled(SKILL, '.claude/commands/a/c.md', '.claude/commands/b/c.md')],
    ['a file and a link to it', { '.claude/agents/a.md': agent('a'), '.claude/agents/b.md': link('a.md') }],
  ])('leaves one name in %s alone', async (_, files) => {
    expect(await found(files)).toEqual([]);
  });
});

test("a command's name is held against its file's", async () => {
  const files = {
    ...plugin('p'),
    'p/commands/git/a.md': md('name: p:git:a'),
    'p/commands/b.md': md('name: c'),
  };
  expect(await found(files)).toEqual(['ignored-field p/commands/b.md']);
});

test.each(['**/*.json', 'p/.claude-plugin/**', 'p/**'])('to ignore %s hides no manifest', async (glob) => {
  const cwd = tree({ 'p/.claude-plugin/plugin.json': '{', 'p/agents/a.md': md('name: [') });
  const { findings } = await checkProject({ cwd, config: { ignore: [glob, 'p/agents/**'] } });
  expect(findings.map(({ code }) => code)).toEqual(['invalid-manifest']);
});
