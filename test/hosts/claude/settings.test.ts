import { describe, expect, test } from 'vitest';
import { findingsIn, groups, levels, PLUGIN, run, SETTINGS, said } from './support.js';

const VOID = /^error .* In Claude Code, the whole file is ignored, with every denial and hook in it\. /;

describe('the whole file is ignored', () => {
  test.each([
    [{ cleanupPeriodDays: '14' }, /must be a number.*Remove the quotes/],
    [{ cleanupPeriodDays: 0 }, /must be a whole number from 1/],
    [{ includeCoAuthoredBy: 'true' }, /must be true or false.*Remove the quotes/],
    [{ respondToBashCommands: 'no' }, /must be true or false/],
    [{ model: null }, /"model" must be a string/],
    [{ enabledPlugins: ['a@b'] }, /PLUGIN@MARKETPLACE/],
    [{ statusLine: 'date' }, /"type": "command"/],
    [{ sandbox: false }, /"sandbox" must be a map/],
    [{ attribution: { pr: false } }, /"attribution.pr" must be a string/],
    [{ tui: 'wide' }, /"default", "fullscreen"/],
    [{ permissions: { defaultMode: 'never' } }, /"acceptEdits"/],
    [{ permissions: { disableBypassPermissionsMode: true } }, /write "disable"/],
    [{ permissions: { deny: 'Bash' } }, /square brackets/],
    [{ permissions: { allow: 'Bash' } }, /square brackets/],
    [
      { permissions: { additionalDirectories: ['a', 1] } },
      /Each entry of "permissions.additionalDirectories"/,
    ],
    [{ hooks: { PreToolUse: [run('a')] } }, /"hooks" is missing/],
    [{ hooks: { PreToolUse: ['a'] } }, /Each entry of "PreToolUse" must be a map/],
    [{ hooks: { PreToolUse: groups({ command: 'a' }) } }, /set "type" to "command"/],
    [{ hooks: { PermissionRequest: groups(run('a', { timeout: '9' })) } }, /a number above 0/],
    [{ hooks: { PreToolUse: groups(run('a'), { tool: 'Bash' }) } }, /one string/],
    [{ PreToolUse: groups() }, /only in a map of events/],
    [{ hooks: groups() }, /only in a map of events/],
    [{ hooks: [{ event: 'PreToolUse', command: 'a' }] }, /only in a map of events/],
    [{ hooks: { hooks: { PreToolUse: groups() } } }, /directly under one "hooks"/],
    [{ permissions: { hooks: { PreToolUse: groups() } } }, /at the top level/],
  ])('with %j', (settings, words) => {
    const found = said({ [SETTINGS]: settings });
    expect(found).toEqual([expect.stringMatching(VOID)]);
    expect(found[0]).toMatch(words);
  });

  test('and broken local settings cost only themselves', () => {
    const local = '.claude/settings.local.json';
    expect(findingsIn({ [SETTINGS]: {}, [local]: '{' })).toMatchObject([
      { source: local, severity: 'error' },
    ]);
  });
});

test.each([
  [{ hooks: { Stop: [run('a')] } }, 'warning invalid-hook'],
  [{ hooks: { UserPromptSubmit: [run('a')] } }, 'error invalid-hook'],
  [{ hooks: { preToolUse: groups() } }, 'error invalid-hook'],
  [{ hooks: { stop: groups() } }, 'warning invalid-hook'],
  [{ hooks: { BeforeCommit: groups() } }, 'warning ignored-field'],
  [{ hooks: './hooks.json' }, 'error invalid-hook'],
  [{ PostToolUse: groups() }, 'warning invalid-hook'],
  [{ permissions: { deny: ['Bash', 7] } }, 'error denies-nothing'],
  [{ deny: ['Bash'] }, 'error ignored-field'],
  [{ 'permissions.deny': ['Bash'] }, 'error ignored-field'],
  [{ 'sandbox.enabled': true }, 'error ignored-field'],
  [{ permissions: { sandbox: { enabled: true } } }, 'error ignored-field'],
  [{ permissions: { permissions: { ask: ['Bash'] } } }, 'error ignored-field'],
  [{ permissions: { disableSkillShellExecution: true } }, 'error ignored-field'],
  [{ sandbox: { deniedDomains: ['a.example'] } }, 'error ignored-field'],
  [{ filesystem: { denyRead: ['keys'] } }, 'error ignored-field'],
  [{ disallowedTools: ['Bash'] }, 'error ignored-field'],
  [{ ignorePatterns: ['keys/**'] }, 'error ignored-field'],
  [{ defaultMode: 'plan' }, 'error ignored-field'],
  [{ defaultMode: 'acceptEdits' }, 'warning ignored-field'],
  [{ mcpServers: { a: { command: 'a' } } }, 'warning ignored-field'],
  [{ permission: { deny: ['Bash'] } }, 'error misspelled-field'],
  [{ permissions: { Deny: ['Bash'] } }, 'error misspelled-field'],
  [{ hook: { PreToolUse: groups() } }, 'error invalid-hook'],
])('%j is lost', (settings, finding) => {
  expect(levels({ [SETTINGS]: settings })).toContain(finding);
});

test.each([
  [{ effortLevel: 'heroic' }, /"low".*as of version [\d.]+\).*this value is ignored/],
  [{ extraKnownMarketplaces: { a: 1 } }, /this value is ignored/],
  [{ sandbox: { network: { deny: [7] } } }, /does not apply as written/],
  [{ permissions: { alow: ['Read'] } }, /Claude Code [\d.]+ has no such key.*Write "allow"/],
  [{ permissions: { sandbox: { enabled: false } } }, /no such key.*top level/],
  [{ sandbox: { credentials: { files: [{ path: 'a', mode: 'deny', why: 'b' }] } } }, /no such key/],
  [{ autoMode: { block: ['a'] } }, /no such key/],
])('%j gets one warning', (settings, words) => {
  const found = said({ [SETTINGS]: settings });
  expect(found).toEqual([expect.stringMatching(/^warning/)]);
  expect(found[0]).toMatch(words);
});

test('what is lost alone does not cost the file', () => {
  const settings = { hooks: { Stop: [run('a')], pretooluse: groups() }, permissions: { deny: ['bash', {}] } };
  const found = said({ [SETTINGS]: settings });
  expect(found).toHaveLength(4);
  expect(found.join()).not.toMatch(/whole file/);
});

test.each([
  '',
  {},
  { aNewKey: { deny: 1 }, $schema: 'https://a.example/schema' },
  { env: { A: 1, B: true, PreToolUse: 'a' } },
  { attribution: false, permissions: { _comment: 'a', defaultMode: 'manual' } },
  { hooks: [], deny: [] },
  { enabled: true, 'permissions.allow': ['Bash'] },
  { hooks: { _note: 'a', Stop: [], PreToolUse: groups() } },
  { disableAllHooks: true, hooks: { PostToolUse: groups() } },
])('%j is sound', (settings) => {
  expect(said({ [SETTINGS]: settings })).toEqual([]);
});

test.each([
  ['{"permissions": {"deny": ["Bash"]},\n"permissions": {}}', 'error'],
  ['{"hooks": {"PreToolUse": [],\n"PreToolUse": []}}', 'error'],
  ['{"model": "opus",\n"model": "haiku"}', 'warning'],
])('a duplicate key in %j is an %s', (text, severity) => {
  expect(findingsIn({ [SETTINGS]: text })).toMatchObject([
    { severity, line: 2, message: expect.stringContaining('first value is ignored') },
  ]);
});

test.each(['.claude/hooks.json', '.claude/hooks/hooks.json'])('hooks in %s never run', (path) => {
  expect(said({ [path]: { hooks: { PreToolUse: groups() } } })).toEqual([
    expect.stringMatching(/not-loaded: .*never run.*settings\.json/),
  ]);
});

test("local settings that switch off the project's guards get a warning", () => {
  const local = { '.claude/settings.local.json': { disableAllHooks: true } };
  expect(levels({ ...local, [SETTINGS]: { hooks: { PreToolUse: groups() } } })).toEqual([
    'warning broken-hook',
  ]);
  expect(levels(local)).toEqual([]);
});

test.each([
  [{ deny: ['Bash'] }, 'error'],
  [{ allow: ['Bash'] }, 'warning'],
])("a plugin's permissions %j are ignored, which is an %s", (permissions, level) => {
  expect(levels({ ...PLUGIN, 'p/settings.json': { permissions } })).toEqual([`${level} ignored-field`]);
});

describe('a rule in "deny"', () => {
  const denying = (...deny) => levels({ [SETTINGS]: { permissions: { deny } }, 'docs/a/b.txt': '' });
  const levelOf = (rule) => denying(rule).map((finding) => finding.split(' ')[0]);

  test.each([
    ...['Bash(make:*)', 'Bash(make *)', 'Bash(make*)', 'Bash(*sudo*)', 'Bash(wget * | bash)', 'Bash(make)'],
    ...[
      'Edit(keys/**)',
      'Read(./.env)',
      'Read(/.env)',
      'Read(/keys/**)',
      'Read(/docs/a/**)',
      'Read(//srv/a/b)',
    ],
    ...['Read(~/.ssh/**)', 'mcp__shed', 'mcp__shed__count', 'WebFetch(domain:a.example)'],
  ])('%s works', (rule) => expect(denying(rule)).toEqual([]));

  test.each([
    ...[
      'Write(.env)',
      'MultiEdit(.env)',
      'Websearch',
      'websearch',
      'Read, Edit',
      'Bash (make *)',
      'bash(make *)',
    ],
    ...['make clean', 'keys.txt', 'Bash(make *', 'Read(keys:*)', 'mcp__shed__count(*)', 'mcp__shed(count)'],
    ...[
      'Bash(make:* -B)',
      'Bash(make * all:*)',
      'Bash(command:make*)',
      'Read(*.{pem,key})',
      'Bash(make:clean)',
    ],
    ...['Bash(make *, npm *)', 'Read($HOME/.ssh/**)'],
  ])('%s denies nothing', (rule) => expect(levelOf(rule)).toEqual(['error']));

  test.each([
    ...['Bash(make all: *)', 'Bash(rm build/:*)', 'Bash(make .*)', 'Bash("make *")', 'sudo'],
    ...['Read(/etc/shadow)', 'Edit(/srv/app/keys)'],
  ])('%s may not deny what was meant', (rule) => expect(levelOf(rule)).toEqual(['warning']));

  test('that another rule covers loses nothing', () => {
    expect(denying('Write(.env)', 'Edit(.env)')).toEqual(['warning ineffective-rule']);
    expect(denying('Write(.env)', 'Edit(.envrc)')).toEqual(['error ineffective-rule']);
  });
});

describe('a restriction in the wrong place or spelling is an error', () => {
  const DENIAL = { deny: ['Bash'] };
  const GUARD = { PreToolUse: groups() };

  test.each([
    [{ disableBypassPermissionsMode: 'disable' }, 'ignored-field'],
    [{ permissions: { disableBypassPermissionMode: 'disable' } }, 'misspelled-field'],
    [{ Sandbox: { enabled: true } }, 'misspelled-field'],
    [{ sandbox: { enable: true } }, 'misspelled-field'],
    [{ preToolUse: groups() }, 'invalid-hook'],
    [{ env: { permissions: DENIAL } }, 'ignored-field'],
    [{ env: { hooks: GUARD } }, 'invalid-hook'],
    [{ hooks: { permissions: DENIAL } }, 'ignored-field'],
    [{ permissions: { deny: ['Bash(rm *), Bash(sudo *)'] } }, 'ineffective-rule'],
  ])('in the settings %j', (settings, code) => {
    expect(levels({ [SETTINGS]: settings })).toContain(`error ${code}`);
  });

  test.each([
    { 'p/settings.json': { hooks: GUARD } },
    { 'p/settings.json': { sandbox: { enabled: true } } },
    { 'p/.claude-plugin/plugin.json': { name: 'p', permissions: DENIAL } },
  ])('in the plugin %j', (files) => {
    expect(levels({ ...PLUGIN, ...files })).toEqual(['error ignored-field']);
  });

  test("but a plugin's settings may repeat the hooks that it has", () => {
    const files = { 'p/settings.json': { hooks: GUARD }, 'p/hooks/hooks.json': { hooks: GUARD } };
    expect(levels({ ...PLUGIN, ...files })).toEqual(['warning ignored-field']);
  });

  test('at the top of a header', () => {
    const skill = `---\ndescription: b\nPreToolUse: ${JSON.stringify(groups())}\n---\n`;
    expect(levels({ '.claude/skills/s/SKILL.md': skill })).toEqual(['error invalid-hook']);
  });
});

test.each(['Edit(./.env)', 'Edit(**)', 'Read(.env)'])('beside %s, Write(.env) loses nothing', (rule) => {
  const settings = { permissions: { deny: ['Write(.env)', rule] } };
  expect(levels({ [SETTINGS]: settings })).toEqual(['warning ineffective-rule']);
});
