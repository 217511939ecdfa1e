// Rules and hooks that were written for another host, or in the wrong place.
import { expect, test } from 'vitest';
import { checkFiles, compareFiles, listAuthority } from '../../src/index.js';

const SETTINGS = '.claude/settings.json';
const saved = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, data]) => [
      path,
      typeof data === 'string' ? data : JSON.stringify(data),
    ]),
  );
const hook = (handler, matcher = 'Bash', event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'exit 2', ...handler }] }] },
});
const bash = (pattern) => ({ 'opencode.json': { permission: { bash: { [pattern]: 'deny' } } } });
const denying = (...deny) => ({ [SETTINGS]: { permissions: { deny } } });

test.each([
  [{ '.gemini/settings.json': hook({}, 'run_shell_command|Read', 'BeforeTool') }, ['error ineffective-rule']],
  [{ '.gemini/settings.json': hook({}, 'create', 'BeforeTool') }, []],
  [{ '.gemini/settings.json': hook({}) }, ['error ignored-field']],
  [{ [SETTINGS]: hook({}, 'Bash|mcp__*__write') }, ['error ineffective-rule']],
  [{ [SETTINGS]: hook({}, 'mcp__notes__*') }, []],
  [{ [SETTINGS]: hook({ async: true }, '', 'UserPromptSubmit') }, ['warning broken-hook']],
  [{ [SETTINGS]: hook({ command: 'read -r TOOL_INPUT; echo "$TOOL_INPUT" | grep -q rm && exit 2' }) }, []],
  [
    { [SETTINGS]: { permissions: { allow: ['Read'] }, permission: { deny: ['Bash'] } } },
    ['error misspelled-field'],
  ],
  [denying('Bash(rm -rf)'), ['warning ineffective-rule']],
  [denying('Bash(rm)', 'Bash(rm *)', 'Bash(reboot)'), []],
  [
    { 'p/.claude-plugin/plugin.json': { name: 'p' }, 'p/.claude-plugin/hooks/hooks.json': hook({}) },
    ['warning not-loaded'],
  ],
  [{ 'opencode.json': { permission: { write_file: 'deny' } } }, ['error denies-nothing']],
  [
    { 'opencode.json': { permission: { edit: 'ask' }, permision: { bash: 'deny' } } },
    ['error misspelled-field'],
  ],
  ...['docker run:*', 'rm -rf /:*', 'make:*'].map((pattern) => [bash(pattern), ['error ineffective-rule']]),
  ...['npm run db:*', 'curl https:*', 'scp * host:*'].map((pattern) => [bash(pattern), []]),
])('%j gets %j', (files, expected) => {
  expect(checkFiles(saved(files)).findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(
    expected,
  );
});

test("removing the file that hides Copilot's other servers is for review", () => {
  const other = saved({ '.github/mcp.json': { mcpServers: { a: { command: 'a' } } } });
  expect(compareFiles({ ...other, '.mcp.json': '{"mcpServers":{}}' }, other).verdict).toBe('review');
});

test('an agent of Codex that lies elsewhere is not checked, and the report says so', () => {
  const config = '[agents.r]\ndescription = "d"\nconfig_file = "../r.toml"';
  expect(checkFiles({ '.codex/config.toml': config, 'r.toml': '' }).notChecked).toMatchObject([
    { path: '.codex/config.toml' },
  ]);
});

test('list shows a command for Windows, and nothing of a disabled agent', () => {
  const files = {
    '.codex/hooks.json': hook({ command: 'a', commandWindows: 'b' }),
    'opencode.json': { agent: { off: { disable: true } } },
  };
  const listed = listAuthority(saved(files)).capabilities.filter(({ kind }) => kind !== 'setting');
  expect(listed.map(({ text }) => text)).toEqual(['PreToolUse on Bash: a, or b']);
});
