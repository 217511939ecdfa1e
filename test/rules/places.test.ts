// The rules that depend on where a file lies.
import { describe, expect, test } from 'vitest';
import { checkProject } from '../../src/node/index.js';
import { check } from '../support/engine.js';
import { filled, link, md, tree } from '../support/tree.js';
import { examined, faultsIn, found as foundIn } from './support.js';

const PROSE = 'Sort the seeds.\n';
const SKILL = md('description: a');
const agent = (name) => md(`name: ${name}`, 'description: a');
const plugin = (name) => ({ [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) });

const findingsIn = (files) => check(files, 'claude').findings;
const found = (files) => findingsIn(files).map(({ code, source }) => `${code} ${source}`);

describe('no-header', () => {
  test("finds a skill and a plugin's agent, and says that the agent gets every tool", () => {
    const files = { ...plugin('p'), ...filled(PROSE, '.claude/skills/s/SKILL.md', 'p/agents/README.md') };
    expect(findingsIn(files)).toMatchObject([
      { code: 'no-header', source: '.claude/skills/s/SKILL.md', severity: 'warning' },
      { code: 'no-header', source: 'p/agents/README.md', hint: expect.stringContaining('every tool') },
    ]);
  });

  test.each([
    [{ path: 'SKILL.md' }, ['no-header']],
    [{ path: 'SKILL.md.txt' }, []],
    [{ path: 'MY-SKILL.md' }, []],
    [{ kind: 'agent', path: 'agents/SKILL.md' }, []],
    [{ kind: 'command', home: { folder: '/', plugin: 'p' }, path: 'commands/a.md' }, []],
  ])('in the role %j finds %j', (role, codes) => {
    expect(faultsIn(PROSE, 'skill', role).map(({ code }) => code)).toEqual(codes);
  });

  test.each([
    ['agentskills', PROSE, ['missing-field', 'missing-field']],
    ['agentskills', `\n${agent('a')}`, ['malformed-delimiter']],
    ['claude-skill', `\n${SKILL}`, ['malformed-delimiter']],
  ])('gives way to its cause, in %s %j', (profile, text, codes) => {
    const faults = faultsIn(text, profile, { path: 'a/SKILL.md' });
    expect(faults.map(({ code }) => code)).toEqual(codes);
  });

  test("leaves a command, a note among a project's agents and a skill's other files alone", () => {
    const paths = ['.claude/commands/c.md', '.claude/agents/README.md', '.claude/skills/s/notes.md'];
    expect(found({ ...filled(PROSE, ...paths), '.claude/skills/s/SKILL.md': SKILL })).toEqual([]);
  });
});

describe('name-mismatch', () => {
  test.each([
    ['agentskills', 'name: a', 'a/b/SKILL.md', ['name-mismatch a']],
    ['agentskills', 'name: a', 'x/y/z/a/SKILL.md', []],
    ['agentskills', 'name: \u00e9', 'e\u0301/SKILL.md', []],
    ['agentskills', 'name: a', 'SKILL.md', []],
    ['agentskills', 'name:\n- a', 'b/SKILL.md', ['invalid-type - a']],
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
  ])('finds %s', (path) => {
    expect(found({ [`.claude/${path}`]: agent('a') })).toEqual([`not-loaded .claude/${path}`]);
  });

  test('finds a skill.md in a collection of skills, and takes no page or command for one', () => {
    const files = {
      'skills/s/skill.md': SKILL,
      ...filled(PROSE, 'docs/skill.md', '.claude/commands/skill.md'),
    };
    expect(found(files)).toEqual(['not-loaded skills/s/skill.md']);
  });

  test('leaves alone a note, and a deep skill that a manifest names', () => {
    const files = {
      '.claude/skills/notes.md': PROSE,
      'p/.claude-plugin/plugin.json': '{"name":"p","skills":["./skills/group"]}',
      'p/skills/group/s/SKILL.md': SKILL,
    };
    expect(found(files)).toEqual([]);
  });
});

describe('duplicate-name', () => {
  test('reports two agents once, at the name of the second and with the path of the first', () => {
    const [first, second] = ['.claude/agents/a.md', '.claude/agents/old/b.md'];
    expect(findingsIn(filled(agent('a'), first, second))).toMatchObject([
      { code: 'duplicate-name', source: second, line: 2, column: 7, message: expect.stringContaining(first) },
    ]);
  });

  test('is one finding for all the hosts that load both', () => {
    const files = filled(agent('a'), '.claude/agents/a.md', '.claude/agents/b.md');
    expect(check(files, 'claude,cursor').findings).toMatchObject([
      { code: 'duplicate-name', hosts: ['claude', 'cursor'] },
    ]);
  });

  test('finds a command with the name of a skill', () => {
    const paths = ['.claude/commands/s.md', '.claude/skills/s/SKILL.md'];
    expect(found(filled(SKILL, ...paths))).toEqual([`duplicate-name ${paths[1]}`]);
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
  ])('leaves one name in %s alone', (_, files) => {
    expect(found(files)).toEqual([]);
  });

  test('takes a file and a symlink to it for one definition', async () => {
    const cwd = tree({ '.claude/agents/a.md': agent('a'), '.claude/agents/b.md': link('a.md') });
    expect((await checkProject({ cwd })).findings).toEqual([]);
  });
});

test("a command's name harms nothing, whatever its file is called", () => {
  const files = {
    ...plugin('p'),
    'p/commands/git/a.md': md('name: p:git:a'),
    'p/commands/b.md': md('name: c'),
  };
  expect(found(files)).toEqual([]);
});

test.each(['**/*.json', 'p/.claude-plugin/**', 'p/**'])('to ignore %s hides no manifest', (glob) => {
  const files = { 'p/.claude-plugin/plugin.json': '{', 'p/agents/a.md': md('name: [') };
  const { findings } = check(files, 'auto', { ignore: [glob, 'p/agents/**'] });
  expect(findings.map(({ code }) => code)).toEqual(['invalid-manifest']);
});
