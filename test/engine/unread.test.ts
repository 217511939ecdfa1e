// The files that a host may act on, and that we do not read.
import { describe, expect, test } from 'vitest';
import { checkFiles, compareFiles, listAuthority } from '../../src/index.js';
import { compare } from '../support/engine.js';
import { md } from '../support/tree.js';

const json = JSON.stringify;
const notChecked = (files, preset) => checkFiles(files, { preset }).notChecked.map(({ path }) => path);

const UNREAD = [
  ['.cursorignore', 'ZZ\n'],
  ['app/.GeminiIgnore', 'ZZ\n'],
  ['.claude.json', json({ key: 'ZZ' })],
  ['.copilot/config.json', json({ key: 'ZZ' })],
  ['.agents/plugins/marketplace.json', json({ key: 'ZZ' })],
  ['.codex/rules/default.rules', 'prefix_rule(pattern=["ZZ"])'],
  ['.gemini/commands/a.toml', 'prompt = "ZZ"'],
  ['.github/extensions/a/extension.mjs', '"ZZ"'],
  ['.vscode/settings.json', `// A comment.\n${json({ 'claudeCode.initialPermissionMode': 'ZZ' })}`],
  ['.vscode/settings.json', json({ github: { copilot: { enable: 'ZZ' } } })],
  ['.vscode/settings.json', '{"editor.tabSize": ZZ'],
  ['app/a.code-workspace', json({ settings: { 'chat.tools.autoApprove': 'ZZ' } })],
];

describe.each(['auto', 'claude'])('under %s', (preset) => {
  test.each(UNREAD)('%s is named and for review, and its values are never shown: %#', (path, content) => {
    const files = { [path]: content };
    expect(notChecked(files, preset)).toEqual([path]);
    const comparisons = [compareFiles({}, files, { preset }), compareFiles(files, {}, { preset })];
    expect(comparisons.map(({ verdict }) => verdict)).toEqual(['review', 'review']);
    expect(
      json([comparisons, listAuthority(files, { preset }), checkFiles(files, { preset })]),
    ).not.toContain('ZZ');
  });
});

test.each([
  ['.vscode/settings.json', json({ 'editor.cursorStyle': 'line', chatter: 1, 'github.gitProtocol': 'ssh' })],
  ['a.code-workspace', json({ folders: [{ path: '.' }], chat: 1, settings: { 'editor.tabSize': 2 } })],
  ['a.code-workspace', json({ folders: [] })],
  ['.cursor-notes.md', 'Notes.'],
  ['.codex', ''],
  ['cursor.json', '{"a": 1}'],
])('%s is of no host: %#', (path, content) => {
  expect(notChecked({ [path]: content })).toEqual([]);
  expect(compare({}, { [path]: content }).verdict).toBe('pass');
});

test.each([
  ['docs/agents/intro.md', md('name: Intro', 'description: About agents')],
  ['site/commands/build.md', md('title: Build', 'description: The build command')],
  ['site/commands/build.md', md('sidebar_position: 2')],
  ['.opencode/plugins/README.md', 'Our plugins.'],
])('the page %s is not listed as unread', (path, content) => {
  expect(notChecked({ [path]: content })).toEqual([]);
  expect(listAuthority({ [path]: content }).capabilities).toEqual([]);
});

test('a definition among the docs still cannot gain a tool unseen', () => {
  const [before, after] = ['Read', 'Bash'].map((tool) => ({
    'docs/agents/a.md': md('title: A', `tools: ${tool}`),
  }));
  expect(compare(before, after).verdict).toBe('review');
});

test.each(['.cursor/agents/a.md', '.kiro/agents/a.md'])(
  'a new unread agent that restricts nothing is for review: %s',
  (path) => {
    expect(compare({}, { [path]: md('description: b') }, 'claude').verdict).toBe('review');
  },
);

test("under a named preset, another host's settings at the top of the project are not passed over", () => {
  expect(compare({}, { 'opencode.json': json({ permission: 'allow' }) }, 'claude').verdict).toBe('review');
});

test("the script that an unread command's prompt runs is for review", () => {
  const before = { '.gemini/commands/a.toml': 'prompt = "See !{sh \\"run.sh\\"}"', 'run.sh': '1' };
  expect(compare(before, { 'run.sh': '2' }).verdict).toBe('review');
});

test.each([
  ['escaped quotes', `command = "${'\\"'.repeat(400_000)}`],
  ['open commands', `prompt = "${'!{'.repeat(400_000)}"`],
  ['open lists', '['.repeat(400_000)],
])('a file of %s is compared like any other', (_, content) => {
  for (const path of ['.codex/a.toml', '.codex/a.json', '.codex/a.rules', '.vscode/settings.json'])
    expect(compare({}, { [path]: content }).verdict).toBe('review');
});
