// A finding is an error where its author loses a restriction or a file, and can fix that.
import { expect, test } from 'vitest';
import { check } from '../support/engine.js';
import { md } from '../support/tree.js';

const agent = (...lines) => ({ '.claude/agents/a.md': md('name: a', 'description: b', ...lines) });
const skill = (...lines) => ({ '.claude/skills/s/SKILL.md': md('description: b', ...lines) });
const pluginAgent = (...lines) => ({
  '.claude-plugin/plugin.json': '{"name": "p"}',
  'agents/a.md': md('name: a', ...lines),
});
const levels = (files, preset, config) =>
  check(files, preset, config).findings.map(({ severity, code }) => `${severity} ${code}`);

test.each([
  ['misspelled-field', agent('tool: Read'), skill('allowed_tools: Read')],
  ['misspelled-field', agent('allowed-tools: Read'), agent('allowed-tools: Read', 'tools: Read')],
  ['misspelled-field', skill('disableModelInvocation: true'), skill('disableModelInvocation: false')],
  ['misspelled-field', agent('max_turns: 3'), agent('Model: opus')],
  ['ineffective-rule', agent('tools: Bash(git diff *)'), agent('tools: Bash, Bash(git diff *)')],
  ['ineffective-rule', skill('disallowed-tools: Write(.env)'), skill('allowed-tools: Write(notes/**)')],
  ['ineffective-rule', skill('allowed-tools: Bash (ls *)'), skill('disallowed-tools: Bash (rm *)')],
  ['ignored-field', pluginAgent('permissionMode: plan'), pluginAgent('permissionMode: plan', 'tools: Read')],
  ['ignored-field', pluginAgent('hooks: {PreToolUse: [a]}'), pluginAgent('hooks: {Stop: [a]}')],
  [
    'ignored-field',
    skill('disallowed-tools: Edit', 'disallowedTools: Bash'),
    skill('disallowed-tools: Edit', 'disallowedTools: Edit'),
  ],
  [
    'not-loaded',
    { '.claude/agents/a.MD': md('name: a', 'description: b') },
    { '.claude/agents/_old/a.MD': md('name: a', 'description: b') },
  ],
])('%s is an error for %j, and a warning for %j', (code, lost, harmless) => {
  expect(levels(lost)).toEqual([`error ${code}`]);
  expect(levels(harmless)).toEqual([`warning ${code}`]);
});

test("another host's restriction is an error until the host's own says the same", () => {
  expect(levels(agent('readonly: true'))).toEqual(['error ignored-field']);
  expect(levels(agent('readonly: true', 'tools: Read'))).toEqual([]);
});

test("another host's restriction is found with underscores for its dashes too", () => {
  const files = {
    '.gemini/skills/s/SKILL.md': md('name: s', 'description: b', 'disable_model_invocation: true'),
  };
  expect(check(files).findings).toMatchObject([{ code: 'ignored-field', hosts: ['gemini'] }]);
});

test('a restriction that an indent has put into the description is an error, and prose is nothing', () => {
  const described = (line) => ({
    '.claude/agents/a.md': md('name: a', 'description: >', '  Sorts.', `  ${line}`),
  });
  expect(levels(described('tools: Read, Grep'))).toEqual(['error key-in-text']);
  expect(levels(described('tools: only those that you need'))).toEqual([]);
});

test.each(['---js', '---coffee', '--- JavaScript'])('the opener %s is an error, closed or not', (opener) => {
  for (const rest of ['\n({})\n---\nSort.\n', '\n1\n'])
    expect(levels({ '.opencode/agents/a.md': opener + rest })).toEqual(['error malformed-delimiter']);
});

test('a host that is only guessed to be in use gets a warning, and a named one an error', () => {
  const files = { ...agent('disallowedTools: Write'), '.cursor/rules/a.mdc': '' };
  expect(levels(files)).toEqual(['warning ignored-field']);
  expect(levels(files, 'claude,cursor')).toEqual(['error ignored-field']);
});

test('a restriction that the other host has no way to state is a warning', () => {
  expect(levels(agent('disallowedTools: WebFetch'), 'claude,cursor')).toEqual(['warning ignored-field']);
});

test('the remedy for a misspelled grant says that it grants', () => {
  expect(check(skill('tools: Read')).findings).toMatchObject([
    { remedy: expect.stringMatching(/without a prompt.*"allowed-tools"/) },
  ]);
});

test.each(['warning', 'error', 'off'])('the config can set any such finding to %s', (level) => {
  const found = levels({ ...agent('tool: Read'), ...skill('allowed_tools: Read') }, 'auto', {
    rules: { 'misspelled-field': level },
  });
  expect(found).toEqual(level === 'off' ? [] : Array(2).fill(`${level} misspelled-field`));
});
