import { describe, expect, test } from 'vitest';
import { md } from '../../support/tree.js';
import { findingsIn, levels, MANIFEST, PLUGIN, SETTINGS, said } from './support.js';

const agent = (name, ...lines) => md(`name: ${name}`, 'description: a', ...lines);
const fork = (name) => md('description: a', 'context: fork', `agent: ${name}`);
const SKILL = '.claude/skills/s/SKILL.md';
const AGENTS = {
  '.claude/agents/audit.md': agent('seed-auditor', 'tools: Read'),
  '.claude/agents/free.md': agent('gardener', 'tools: "*"'),
};
const [ERROR, WARNING] = [['error unknown-name'], ['warning unknown-name']];

describe("a fork's agent, and the main agent", () => {
  test.each([
    ['seed-auditor', []],
    ['Explore', []],
    ['general-purpose', []],
    ...['seed-auditer', 'Seed-Auditor', 'seed_auditor', 'audit', 'explore'].map((name) => [name, ERROR]),
    // These would have every tool even if they were found.
    ...['gardner', 'general_purpose'].map((name) => [name, WARNING]),
    ['librarian', WARNING],
  ])('%s gets %j', (name, findings) => {
    expect(levels({ ...AGENTS, [SKILL]: fork(name) })).toEqual(findings);
    expect(levels({ ...AGENTS, [SETTINGS]: { agent: name } })).toEqual(findings);
  });

  test('is told what it gets instead, and where the name is', () => {
    expect(said({ ...AGENTS, [SKILL]: fork('audit') })[0]).toMatch(/every tool.*\.claude\/agents\/audit\.md/);
  });

  test('is looked for above its project, and not beside it', () => {
    const skill = { [`a/${SKILL}`]: fork('seed-auditor') };
    const elsewhere = { 'b/.claude/agents/a.md': agent('seed-auditor') };
    expect(levels({ ...AGENTS, ...skill })).toEqual([]);
    expect(levels({ ...elsewhere, ...skill })).toEqual(WARNING);
    expect(
      levels({ ...elsewhere, ...skill, 'a/.claude/agents/a.md': agent('seed-auditors', 'tools: Read') }),
    ).toEqual(ERROR);
  });
});

describe('in a plugin', () => {
  const files = {
    ...PLUGIN,
    'p/agents/audit.md': agent('auditor', 'tools: Read'),
    'p/agents/b.md': agent('free'),
  };

  test.each([
    ['p:auditor', []],
    ...['auditor', 'auditer', 'audit', 'p:auditer', 'P:auditor', 'p:nobody'].map((name) => [name, ERROR]),
    ['free', WARNING],
    ['q:auditor2x', WARNING],
  ])("a fork's agent %s gets %j", (name, findings) => {
    expect(levels({ ...files, 'p/skills/s/SKILL.md': fork(name) })).toEqual(findings);
  });

  test('another plugin of the same name lends it no agent', () => {
    const twin = { 'q/.claude-plugin/plugin.json': { name: 'p' }, 'q/skills/s/SKILL.md': fork('p:auditor') };
    expect(levels({ ...files, ...twin })).toEqual(ERROR);
  });

  test('an agent and the settings may leave the prefix out', () => {
    const more = {
      'p/skills/s/SKILL.md': md('description: a'),
      'p/agents/c.md': agent('c', 'skills: [s, p:s]'),
    };
    expect(said({ ...files, ...more, 'p/settings.json': { agent: 'auditor' } })).toEqual([]);
  });

  test.each([
    [['q'], []],
    [['r@market', { name: 'r', marketplace: 'market' }], []],
    [[{ name: 'r' }], WARNING],
  ])('the dependencies %j get %j', (dependencies, findings) => {
    const plugins = {
      [MANIFEST]: { name: 'p', dependencies },
      'q/.claude-plugin/plugin.json': { name: 'q' },
    };
    expect(levels(plugins)).toEqual(findings);
  });
});

test('each skill that an agent cannot start with is a warning at its own line', () => {
  const files = {
    '.claude/agents/a.md': agent('a', 'skills:', '  - s', '  - gone', '  - manual', '  - lost'),
    [SKILL]: md('description: a'),
    '.claude/skills/manual/SKILL.md': md('description: a', 'disable-model-invocation: true'),
  };
  expect(findingsIn(files)).toMatchObject([
    { severity: 'warning', line: 6, message: expect.stringContaining('No skill') },
    { severity: 'warning', line: 7, message: expect.stringContaining('disable-model-invocation') },
    { severity: 'warning', line: 8 },
  ]);
});
