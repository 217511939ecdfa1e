import { describe, expect, test } from 'vitest';
import { decodeFrontmatter, toJsonSchema } from '../../src/index.js';
import { md } from '../support/tree.js';
import { AGENT, examined, found, SKILL, said, suggested } from './support.js';

const PLUGIN_AGENT = 'claude-plugin-agent';

describe('invalid-hook', () => {
  const withHandler = (handler) => `hooks: {PreToolUse: [{hooks: [${handler}]}]}`;

  test.each([
    ['hooks: {Stop: {hooks: []}}', '{hooks: []}'],
    ['hooks: {Stop: [./a.sh]}', './a.sh'],
    ['hooks: {PreToolUse: [a]}', 'a'],
    ['hooks: {PreToolUse: a}', 'a'],
    ['hooks: {Stop: [{type: command, command: a}]}', '{type: command, command: a}'],
    ['hooks: {Stop: [{matcher: [Bash], hooks: []}]}', '[Bash]'],
    ['hooks: {hooks: {Stop: []}}', 'hooks'],
    ...['matcher', 'type', 'command'].map((key) => [`hooks: {${key}: a}`, key]),
    ['hooks: {PreTooluse: []}', 'PreTooluse'],
    ['hooks: {pre_tool_use: []}', 'pre_tool_use'],
    ['hooks: {SesionStart: []}', 'SesionStart'],
    [withHandler('{command: a}'), '{command: a}'],
    [withHandler('{type: script, command: a}'), 'script'],
    [withHandler('{type: http, url: a}'), 'a'],
    [withHandler('{type: http}'), '{type: http}'],
    [withHandler('{type: agent, command: a}'), '{type: agent, command: a}'],
    [withHandler('{type: command, command: a, timeout: "5"}'), '"5"'],
    [withHandler('{type: command, command: a, shell: zsh}'), 'zsh'],
  ])('finds %s, which still decodes', (yaml, place) => {
    for (const profile of [AGENT, SKILL]) expect(found(profile, yaml)).toEqual([`invalid-hook ${place}`]);
    expect(decodeFrontmatter({ source: 'a.md', content: md(yaml), profile: SKILL }).ok).toBe(true);
  });

  test.each([
    'hooks: {}',
    'hooks: {Stop: null, Setup: [{matcher: "", hooks: []}]}',
    withHandler('{type: command, command: a, timeout: 1.5, once: true, newer: 1}'),
    withHandler(
      '{type: http, url: "https://a.example", headers: {a: b}}, {type: mcp_tool, server: a, tool: b}, {type: prompt, prompt: a}',
    ),
  ])('leaves %s alone', (yaml) => {
    expect(found(SKILL, yaml)).toEqual([]);
  });

  test('says what each kind of file loses, and suggests the event', () => {
    expect(said(AGENT, 'hooks: {Stop: a}')).toMatch(/the agent is dropped/);
    expect(said(SKILL, 'hooks: {Stop: a}')).toMatch(/all of its hooks.*allowed-tools/);
    expect(suggested(SKILL, 'hooks: {"stop": []}')).toBe('hooks: {"Stop": []}');
  });

  test('the schema offers the events and the types of handler', () => {
    expect(JSON.stringify(toJsonSchema(SKILL).properties.hooks)).toMatch(/"PreToolUse".*"mcp_tool"/);
  });
});

describe("a hook's matcher", () => {
  const matching = (matcher, event = 'PreToolUse') =>
    `hooks: {${event}: [{matcher: "${matcher}", hooks: []}]}`;

  test.each([
    ['bash', 'bash'],
    ['Write | Bsh', 'Bsh'],
    ['Edit,web_fetch', 'web_fetch'],
    ['bash.*', 'bash'],
    ['^bash$', 'bash'],
    ['^(?:Bash|edit)$', 'edit'],
    ['mcp__a-b__c|bash', 'bash'],
    ['Write(.env)', 'Write(.env)'],
    ['Edit(README.md)', 'Edit(README.md)'],
    ['Write Bash', 'Write Bash'],
    ['mcp__notes', '"mcp__notes"'],
    ['Bash(git push:*)', 'Bash(git push:*)'],
    ['Bash(*)', '"Bash(*)"'],
    ['PowerShell(ls -a)', 'PowerShell(ls -a)'],
    ['Write  Bash Edit', 'Write  Bash Edit'],
  ])('%s never matches', (matcher, place) => {
    for (const profile of [AGENT, SKILL]) {
      expect(found(profile, matching(matcher))).toEqual([`ineffective-rule ${place}`]);
    }
  });

  test.each([
    '*',
    'Write | Edit, MultiEdit',
    'Bash|bash',
    'mcp__notes__save',
    'mcp__notes__.*',
    'Bash(.*)',
    'Bash(Output)',
    'Task(Create|Get)',
    'Bash|Bash(git *)',
    'Bash(git *)|.*',
    '.*bash',
    'Edi.*',
    '^(Bash|bash)$',
    'bash|.*',
    'mcp__.*__(write|edit)',
  ])('%s is left alone', (matcher) => {
    expect(found(SKILL, matching(matcher))).toEqual([]);
  });

  test.each(['Teleport', 'my_mcp__notes'])(
    '%s is only a warning, since a later version may have it',
    (name) => {
      expect(examined(SKILL, matching(name)).faults).toMatchObject([
        { code: 'ineffective-rule', severity: 'warning' },
      ]);
    },
  );

  test('names a tool only at the events of tools, and gets its spelling suggested', () => {
    expect(found(SKILL, matching('bash', 'SubagentStop'))).toEqual([]);
    for (const event of ['PostToolUseFailure', 'PermissionRequest'])
      expect(found(SKILL, matching('bash', event))).toEqual(['ineffective-rule bash']);
    expect(suggested(SKILL, matching('\\x62ash'))).toBeUndefined();
    expect(suggested(SKILL, matching('Edit|bash', 'PostToolUse'))).toBe(matching('Edit|Bash', 'PostToolUse'));
  });
});

describe('ignored-field', () => {
  test.each([
    [SKILL, 'hooks: {OnSave: a}', 'OnSave'],
    [SKILL, 'agent: Explore', 'agent'],
    [SKILL, 'context: inline\nbackground: false', 'background'],
    [SKILL, 'disallowed-tools: []\ndisallowedTools: Bash', 'disallowedTools'],
    [AGENT, 'mcpServers: {a: {command: b}}', 'mcpServers'],
    [PLUGIN_AGENT, 'mcpServers: {a: {command: b}}', 'mcpServers'],
    [PLUGIN_AGENT, 'hooks: {stop: a, OnSave: b}', 'hooks'],
    [PLUGIN_AGENT, 'permissionMode: plan', 'permissionMode'],
  ])('finds in %s %j', (profile, yaml, key) => {
    expect(found(profile, yaml)).toEqual([`ignored-field ${key}`]);
  });

  test.each([
    [SKILL, 'context: fork\nagent: Explore\nbackground: false'],
    [SKILL, 'name: report\npaths: src/**\nmodel: opus\ndisallowedTools: Bash'],
    [AGENT, 'mcpServers: {}'],
    [AGENT, 'mcpServers: [a]\npermissionMode: plan\nbackground: true'],
  ])('leaves %s %j alone', (profile, yaml) => {
    expect(found(profile, yaml)).toEqual([]);
  });

  test('adds nothing to a misspelled fork', () => {
    expect(found(SKILL, 'context: frok\nagent: Explore')).toEqual(['invalid-value frok']);
    expect(found(SKILL, 'agent: [a]')).toEqual(['invalid-type [a]']);
  });
});

describe('unknown-model', () => {
  test.each(['sonet', 'gpt-5', 'op[1m]us', 'Claude Sonnet 4.5'])('finds %s', (model) => {
    for (const profile of [AGENT, SKILL, PLUGIN_AGENT]) {
      expect(found(profile, `model: ${model}`)).toEqual([`unknown-model ${model}`]);
    }
    expect(found('agent', `model: ${model}`)).toEqual([]);
  });

  test.each([
    'inherit',
    '" opus "',
    '" claude-opus-4 "',
    'Haiku',
    'fable[1m]',
    'claude-sonnet-4-5',
    'us.anthropic.claude-opus-4-v1:0',
  ])('leaves %s alone', (model) => {
    expect(found(AGENT, `model: ${model}`)).toEqual([]);
  });

  test('suggests the alias', () => {
    expect(suggested(SKILL, 'model: "sonet"')).toBe('model: sonnet');
  });
});

test.each([SKILL, 'skill'])('unreachable needs both parties barred, in %s', (profile) => {
  const barring = (user, model) =>
    found(profile, `user-invocable: ${!user}\ndisable-model-invocation: ${model}`);
  expect(barring(true, true)).toEqual(['unreachable false']);
  expect([barring(true, false), barring(false, true), barring(false, false)].flat()).toEqual([]);
});

test.each([
  [SKILL, 'hooks: {Stop: a}', 'hooks.Stop', /must be a list.*loses all of its hooks/],
  [SKILL, 'hooks: {Stop: [{}]}', 'hooks.Stop.hooks', /"hooks".*missing.*loses all of its hooks/],
  [SKILL, 'hooks: {type: a}', 'hooks', /never run/],
  [SKILL, 'hooks: {stop: []}', 'hooks', /Change it to Stop/],
  [SKILL, 'hooks: {OnSave: []}', 'hooks', /no event of this name/],
  [SKILL, 'hooks: {PreToolUse: [{matcher: mcp__a, hooks: []}]}', 'hooks.PreToolUse', /"__\.\*" after/],
  [SKILL, 'allowed-tools: Bash(git:*a)', 'allowed-tools', /a space between/],
  [SKILL, 'model: sonet', 'model', /Change it to sonnet/],
  [SKILL, 'allowed-tools: Read\tEdit', 'allowed-tools', /at a tab.*which grants nothing/],
  [SKILL, 'disallowed-tools: Read\tEdit', 'disallowed-tools', /which denies nothing/],
  [
    SKILL,
    'disallowed-tools: Bash(a(b) c)',
    'disallowed-tools',
    /so the rule denies nothing.*inner parentheses/,
  ],
  [SKILL, 'allowed-tools: Read(a(b) Bash c)', 'allowed-tools', /for an item of its own/],
  [SKILL, 'disallowed-tools: Bash (a)', 'disallowed-tools', /before it is denied/],
  [AGENT, 'tools: Bash(a)', 'tools', /gets all of Bash/],
  [AGENT, 'disallowedTools: Bash(a)', 'disallowedTools', /loses all of Bash/],
  [AGENT, 'tools: read_file', 'tools', /a tool of Gemini CLI/],
  [AGENT, 'disallowedTools: Teleport', 'disallowedTools', /it denies nothing/],
])('in %s %j, the finding is about %s', (profile, yaml, field, words) => {
  expect(examined(profile, yaml).faults).toMatchObject([{ field }]);
  expect(said(profile, yaml)).toMatch(words);
});
