// The rows of facts cover `check`. This is about `list`, the gate, and what must not be reported.
import { expect, test } from 'vitest';
import { checkFiles, listAuthority } from '../../../src/index.js';
import { compare } from '../../support/engine.js';
import { verdicts } from '../support.js';

const [CONFIG, HOOKS, AGENT] = ['.codex/config.toml', '.codex/hooks.json', '.codex/agents/a.toml'];
const KEYS = 'name = "a"\ndescription = "b"\ndeveloper_instructions = "c"\n';
const NOTES = '[mcp_servers.notes]\ncommand = "notes"\n';
const mode = (name) => `sandbox_mode = "${name}"\n`;
const hooks = (command) => ({
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] },
});
const json = JSON.stringify;

test.each([
  [CONFIG, mode('read-only'), `# A note.\n'sandbox_mode'='read-only' # Another.\n`, 'pass'],
  [CONFIG, NOTES, 'mcp_servers = { notes.command = "notes" }', 'pass'],
  [CONFIG, mode('workspace-write'), mode('read-only'), 'pass'],
  [CONFIG, '', 'model_reasoning_effort = "high"', 'pass'],
  [CONFIG, '', 'features.shell_tool = false', 'pass'],
  [CONFIG, NOTES, '', 'pass'],
  [CONFIG, NOTES, `${NOTES}disabled_tools = ["save"]`, 'pass'],
  [CONFIG, `${NOTES}disabled_tools = ["save"]`, NOTES, 'review'],
  [CONFIG, `${NOTES}enabled = false`, '', 'review'],
  [CONFIG, '[mcp_servers.notes]\nenabled_tools = []', '', 'review'],
  [CONFIG, mode('read-only'), mode('workspace-write'), 'review'],
  [CONFIG, mode('read-only'), null, 'review'],
  [CONFIG, 'approval_policy = "never"', 'approval_policy = "on-request"', 'review'],
  [CONFIG, '', 'sandbox_workspace_write.network_access = true', 'review'],
  [CONFIG, '', '[agents.a]\ndescription = "b"', 'review'],
  [CONFIG, '', 'notify = ["a"]', 'review'],
  [CONFIG, mode('read-only'), 'sandbox_mode = read-only', 'block'],
  [CONFIG, 'a = b', 'a = c', 'block'],
  [CONFIG, `${'\n'.repeat(250_001)}a = 1`, `${'\n'.repeat(250_001)}a = 2`, 'review'],
  [AGENT, KEYS, KEYS.replace('"c"', '"d"'), 'pass'],
  [AGENT, `${KEYS}features.shell_tool = false`, KEYS, 'review'],
  [AGENT, KEYS + mode('read-only'), KEYS, 'review'],
  [AGENT, KEYS, KEYS + NOTES, 'review'],
  [HOOKS, json(hooks('a')), json({ description: 'b', ...hooks('a') }), 'pass'],
  [HOOKS, json(hooks('a')), json(hooks('b')), 'review'],
  [HOOKS, json(hooks('a')), '{}', 'review'],
  [HOOKS, json(hooks('a')), json({ $schema: 'b', ...hooks('a') }), 'block'],
])('the gate, case %#', (path, before, after, verdict) => {
  expect(compare({ [path]: before }, { [path]: after }).verdict).toBe(verdict);
});

test.each([
  [KEYS, 'pass'],
  [KEYS.replace('"a"', '"explorer"'), 'review'],
  [KEYS + NOTES, 'review'],
  [KEYS + mode('danger-full-access'), 'review'],
])('a new agent %j', (text, verdict) => {
  expect(compare({ [CONFIG]: '' }, { [AGENT]: text }).verdict).toBe(verdict);
});

test.each([
  [CONFIG, '[mcp_servers.a]\ncommand = "sh"\nargs = ["x/a.sh"]'],
  [CONFIG, '[[hooks.Stop]]\nhooks = [{ type = "command", command = "sh x/a.sh" }]'],
  [CONFIG, '[agents.a]\ndescription = "b"\nconfig_file = "../x/a.sh"'],
  [CONFIG, 'notify = ["sh", "x/a.sh"]'],
  [HOOKS, json(hooks('sh "$(git rev-parse --show-toplevel)/x/a.sh"'))],
  ['.codex-plugin/plugin.json', json({ name: 'p', hooks: hooks('sh "$PLUGIN_ROOT"/x/a.sh') })],
])('a file that %s names with %j is for review', (path, text) => {
  expect(compare({ [path]: text, 'x/a.sh': 'a' }, { 'x/a.sh': 'b' }).verdict).toBe('review');
});

test.each([[[]], [{}], ['./own.json']])(
  'a plugin\'s usual hooks stay under review beside "hooks": %j',
  (own) => {
    const plugin = {
      '.codex-plugin/plugin.json': json({ name: 'p', hooks: own }),
      'own.json': '{}',
      'hooks/hooks.json': json(hooks('a')),
    };
    const inUse = { '.codex-plugin/plugin.json': json({ name: 'p' }) };
    expect(compare(plugin, inUse).verdict).toBe('review');
    if (Array.isArray(own))
      expect(compare(plugin, { 'hooks/hooks.json': json(hooks('b')) }).verdict).toBe('review');
  },
);

test.each([
  [CONFIG, 'novel = "HUSH"'],
  [CONFIG, '[features]\nnovel = "HUSH"'],
  [CONFIG, `${NOTES}novel = "HUSH"`],
  [CONFIG, `${NOTES}env.A = "HUSH"\nhttp_headers.A = "HUSH"`],
  [CONFIG, '[shell_environment_policy.set]\nA = "HUSH"'],
  [CONFIG, '[model_providers.a]\nquery_params.a = "HUSH"'],
  [CONFIG, '[tui]\nnovel = "HUSH"'],
  [AGENT, `${KEYS}${NOTES}env.A = "HUSH"`],
  [HOOKS, json({ novel: 'HUSH' })],
])('no report prints what is under a key that we do not read, in %s with %j', (path, text) => {
  const empty = { [CONFIG]: '', [AGENT]: KEYS, [HOOKS]: '{}' };
  const files = { ...empty, [path]: text };
  const changes = [compare(empty, files), compare(files, { [path]: text.replaceAll('HUSH', 'HUSH2') })];
  expect(changes.map(({ verdict }) => verdict)).not.toContain('pass');
  expect(json([changes, checkFiles(files), listAuthority(files)])).not.toContain('HUSH');
});

test('list shows what runs, and not what Codex ignores', () => {
  const { capabilities } = listAuthority({
    [CONFIG]: `${mode('danger-full-access')}notify = ["ignored"]\n${NOTES}disabled_tools = ["save"]`,
    [AGENT]: `${KEYS}[mcp_servers.other]\ncommand = "ignored"`,
    [HOOKS]: json(hooks('guard')),
    'p/.codex-plugin/plugin.json': json({ name: 'p', hooks: hooks('inline') }),
    'p/.mcp.json': json({ bare: { command: 'bare' } }),
  });
  const texts = (kind) =>
    capabilities.filter((each) => each.kind === kind && each.hosts.includes('codex')).map(({ text }) => text);
  const having = (...words) => words.map((word) => expect.stringContaining(word));
  expect(texts('mode')).toEqual(having('danger-full-access'));
  expect(texts('server')).toEqual(having('notes', 'bare'));
  expect(texts('hook')).toEqual(having('guard', 'inline'));
  expect(texts('denial')).toEqual(having('mcp__notes__save'));
  expect(texts('program')).toEqual([]);
});

test.each([
  [{ [CONFIG]: mode('read-only'), [AGENT]: KEYS + mode('read-only') }, []],
  [{ [AGENT]: KEYS + mode('workspace-write') }, []],
  [
    { [CONFIG]: mode('danger-full-access'), [AGENT]: KEYS + mode('workspace-write') },
    ['error ignored-field codex'],
  ],
  [{ [AGENT]: KEYS + mode('danger-full-access') }, ['warning ignored-field codex']],
  [
    { [CONFIG]: `notify = ["a"]\n[profiles.a]\n${mode('read-only')}[projects.a]\ntrust_level = "trusted"` },
    [],
  ],
  [{ [CONFIG]: `${NOTES}disabled_tools = ["notes_save"]\nenv.sandbox_mode = "a"` }, []],
  [{ [CONFIG]: `\uFEFF${NOTES.replaceAll('\n', '\r\n')}` }, []],
  [{ '.codex/hooks/hooks.json': json(hooks('a')) }, ['error not-loaded codex']],
  [{ '.codex/hooks/hooks.json': json(hooks('a')), [HOOKS]: json(hooks('a')) }, []],
])('check, with %j', (files, found) => {
  expect(verdicts(files)).toEqual(found);
});

test('a file of hooks that three hosts share is judged for each', () => {
  const files = {
    '.claude-plugin/plugin.json': json({ name: 'p' }),
    '.codex-plugin/plugin.json': json({ name: 'p' }),
    'gemini-extension.json': json({ name: 'p', version: '1' }),
    'hooks/hooks.json': json({ $schema: 'a', ...hooks('exit 2') }),
  };
  expect(verdicts(files)).toEqual(['error unknown-field codex', 'warning ignored-field gemini']);
  expect(checkFiles(files).notChecked).toEqual([]);
});
