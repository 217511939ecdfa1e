import { expect, test } from 'vitest';
import { mayUse } from '../../src/authority/abilities.js';
import { profiles } from '../../src/index.js';
import { cli } from '../support/cli.js';
import { BROKEN, md, tree } from '../support/tree.js';

const agent = (name, ...lines) => ({
  [`.claude/agents/${name}.md`]: md(`name: ${name}`, 'description: b', ...lines),
});
const FILES = {
  ...agent('all'),
  ...agent('denied', 'disallowedTools: Bash(rm *)'),
  ...agent('notes', 'tools: mcp__s', 'memory: user'),
  '.claude/agents/broken.md': BROKEN,
  '.claude/agents/README.md': 'Notes',
  '.claude/commands/git/log.md': md('description: b', 'allowed-tools: Bash(git log *)'),
  '.claude/skills/plain/SKILL.md': md('description: b'),
  '.opencode/agents/off.md': md('permission: {"*": deny, edit: ask}'),
  '.opencode/agents/some.md': md('permission: {"*": deny, bash: {ls: allow, rm: deny}}'),
};

const listed = (...args) => JSON.parse(cli(tree(FILES), ['list', '--format', 'json', ...args]).stdout);

test('each definition has the name that its host gives it, and the keys that are not descriptive', () => {
  const { definitions, refused } = listed();
  expect(definitions.map(({ name }) => name)).toEqual([
    'all',
    'denied',
    'notes',
    'git:log',
    'plain',
    'off',
    'some',
  ]);
  expect(definitions[3]).toEqual({
    path: '.claude/commands/git/log.md',
    profile: 'claude-skill',
    name: 'git:log',
    authority: { 'allowed-tools': ['Bash(git log *)'] },
  });
  expect(refused).toEqual([{ path: '.claude/agents/broken.md' }]);
});

test.each([
  ['Bash', ['all', 'git:log', 'some']],
  ['Write', ['all', 'denied', 'notes', 'off']],
  ['mcp__s__save', ['all', 'denied', 'notes']],
])('--tool %s keeps those that can use it, and what is refused', (tool, names) => {
  const { definitions, refused } = listed('--tool', tool);
  expect(definitions.map(({ name }) => name)).toEqual(names);
  expect(refused).toHaveLength(1);
});

test.each([
  ['agent', { disallowedTools: ['mcp__s'] }, 'mcp__s__save', false],
  ['agent', { disallowedTools: ['mcp__s__*'] }, 'mcp__s__save', false],
  ['agent', { disallowedTools: ['mcp__*'] }, 'mcp__s__save', false],
  ['agent', { disallowedTools: ['mcp__s'] }, 'mcp__s2__save', true],
  ['agent', { disallowedTools: ['mcp__S'] }, 'mcp__s__save', true],
  ['agent', { disallowedTools: ['mcp__s__save'] }, 'mcp__s', true],
  ['agent', { disallowedTools: ['Agent(a)'] }, 'Agent', false],
  ['agent', { tools: ['mcp__*'] }, 'mcp__s__save', false],
  ['agent', { tools: ['read'] }, 'Read', false],
  ['agent', { tools: ['Read'] }, 'read', true],
  ['agent', { tools: ['Teleport'] }, 'teleport', true],
  ['skill', { 'allowed-tools': ['mcp__*'] }, 'mcp__s__save', false],
  ['skill', { 'allowed-tools': ['mcp__s'], 'disallowed-tools': ['mcp__*__save'] }, 'mcp__s__save', false],
  ['skill', { 'allowed-tools': ['Bash'], 'disallowed-tools': ['B*'] }, 'bash', false],
  ['skill', { 'allowed-tools': ['Bash'], 'disallowed-tools': ['BA*', 'Bash(rm *)'] }, 'Bash', true],
])("Claude Code's %s with %j may use %s: %s", (kind, metadata, tool, expected) => {
  expect(mayUse({ profile: profiles[`claude-${kind}`], kind }, metadata, tool)).toBe(expected);
});

test('the text says what the host ends up with', () => {
  const { status, stdout } = cli(tree(FILES), ['list']);
  expect(status).toBe(0);
  expect(stdout).toContain('all\n  tools: every tool\n');
  expect(stdout).toContain('notes\n  tools: mcp__s, Read, Write, Edit\n  memory: user\n');
});

test('a pattern after Edit pre-approves Write too, and the bare name does not', () => {
  const mayWrite = (rule) =>
    mayUse({ profile: profiles['claude-skill'], kind: 'skill' }, { 'allowed-tools': [rule] }, 'Write');
  expect(['Edit(src/**)', 'Edit'].map(mayWrite)).toEqual([true, false]);
});
