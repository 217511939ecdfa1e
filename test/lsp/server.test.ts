import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { checkDisk } from '../node/support.js';
import { BROKEN, link, md, tree, writeTree } from '../support/tree.js';
import { startEditor } from './client.mjs';

const AGENT = '.claude/agents/a.md';
const CONFIG = 'frontmatter.config.json';
const SETTINGS = '.claude/settings.json';

const agent = (name, ...lines) => md(`name: ${name}`, 'description: Reviews', ...lines);
const codes = (findings) => findings?.map(({ code }) => code);
const at = (line, character) => ({ line, character });
const range = (line, start, end = start) => ({ start: at(line, start), end: at(line, end) });

async function editorOn(files, options) {
  const root = tree(files);
  const editor = await startEditor(root, options);
  onTestFinished(async () => {
    expect(await editor.quit()).toBe(0);
    expect(editor.logged).toEqual([]);
  });
  return {
    ...editor,
    root,
    soon: (path, wanted) =>
      expect.poll(() => codes(editor.findings(path)), { timeout: 20_000 }).toEqual(wanted),
    actions: (path, line, only) =>
      editor.ask('codeAction', path, { range: range(line, 0), context: { diagnostics: [], only } }),
  };
}

function applied(text, { edit }) {
  return TextDocument.applyEdits(TextDocument.create('', '', 0, text), Object.values(edit.changes)[0]);
}

test('open, edit, fix, complete and hover, on unsaved text', async () => {
  const editor = await editorOn({ [AGENT]: agent('a') });
  const text = md('name: a', 'description: Use when: a test fails');
  expect(await editor.open(AGENT, text)).toMatchObject([
    { code: 'yaml-syntax', severity: 1, message: expect.stringContaining('Put the whole value in quotes') },
  ]);

  const [fix, fixAll, ...others] = await editor.actions(AGENT, 2);
  const fixed = md('name: a', 'description: "Use when: a test fails"');
  expect(fix).toMatchObject({ kind: 'quickfix', isPreferred: true });
  expect([applied(text, fix), applied(text, fixAll), others]).toEqual([fixed, fixed, []]);
  expect(await editor.actions(AGENT, 2, ['source.fixAll'])).toEqual([fixAll]);
  expect(await editor.actions(AGENT, 1, ['quickfix'])).toEqual([]);
  const help = await editor.ask('hover', AGENT, { position: at(2, 13) });
  expect(help.contents.value).toContain('(yaml-syntax)');
  expect(await editor.edit(AGENT, fixed)).toEqual([]);

  expect(codes(await editor.edit(AGENT, 'permissionM\n', range(3, 0)))).toEqual(['yaml-syntax']);
  const items = await editor.ask('completion', AGENT, { position: at(3, 11) });
  const { textEdit } = items.find(({ label }) => label === 'permissionMode');
  expect(textEdit).toEqual({ range: range(3, 0, 11), newText: 'permissionMode: ' });
  expect(await editor.edit(AGENT, 'permissionMode: plan', textEdit.range)).toEqual([]);
  const { contents } = await editor.ask('hover', AGENT, { position: at(3, 2) });
  expect(contents.value).toMatch(/^How it asks for permission.*It takes .*acceptEdits/s);
});

test('positions hold after a byte order mark, CRLF and an emoji', async () => {
  const editor = await editorOn({});
  const saved = (...lines) => `\uFEFF${md(...lines).replaceAll('\n', '\r\n')}`;
  expect(await editor.open(AGENT, saved('name: a', 'description: 😀', 'skills: ["😀", 42]'))).toMatchObject([
    { code: 'invalid-type', range: range(3, 15, 17) },
  ]);

  const text = saved('name: a', 'description: 😀 when: 😀', 'tools: ["😀", Re]');
  await editor.edit(AGENT, text);
  const fixed = saved('name: a', 'description: "😀 when: 😀"', 'tools: ["😀", Re]');
  expect((await editor.actions(AGENT, 2)).map((action) => applied(text, action))).toEqual([fixed, fixed]);
  const items = await editor.ask('completion', AGENT, { position: at(3, 16) });
  expect(items.find(({ label }) => label === 'Read').textEdit.range).toEqual(range(3, 14, 16));

  expect(await editor.open(CONFIG, '\uFEFF{"ignore": ["😀", 42]}')).toMatchObject([
    { code: 'invalid-config', range: range(0, 19, 21) },
  ]);
});

test('an edit that touches authority is only suggested, and an unsafe fix is not offered', async () => {
  const editor = await editorOn({});
  const path = '.github/agents/a.agent.md';
  await editor.open(path, md('description: Reviews', 'disable-model-invocation: True'));
  expect(await editor.actions(path, 2)).toMatchObject([{ kind: 'quickfix', isPreferred: false }]);

  await editor.open(AGENT, md('name: a', 'description: Use when: a test fails', 'tools: [Read'));
  expect(await editor.actions(AGENT, 2)).toEqual([]);
});

test('it is silent in what is no definition, or is ignored', async () => {
  const editor = await editorOn({ [CONFIG]: '{"ignore": ["vendor"]}' });
  for (const path of ['docs/a.md', 'agents/a.md', `vendor/${AGENT}`]) {
    expect(await editor.open(path, BROKEN)).toEqual([]);
    expect(await editor.ask('completion', path, { position: at(1, 0) })).toEqual([]);
    expect(await editor.ask('hover', path, { position: at(1, 0) })).toBeNull();
    expect(await editor.actions(path, 1)).toEqual([]);
  }
  const textDocument = { uri: 'untitled:SKILL.md', languageId: 'markdown', version: 1, text: BROKEN };
  await editor.notify('textDocument/didOpen', { textDocument });
  expect(await editor.ask('hover', '', { textDocument, position: at(1, 0) })).toBeNull();
});

test('it finds what check finds, through links and across files', async () => {
  const files = {
    '.claude/agents': link('../team'),
    'team/a.md': agent('same'),
    'team/b.md': agent('same', 'disalowedTools: Bash'),
  };
  const editor = await editorOn(files);
  const expected = codes(checkDisk(editor.root).findings);
  expect(expected).toEqual(['duplicate-name', 'misspelled-field']);
  await editor.open('team/b.md', files['team/b.md']);
  await editor.soon('team/b.md', expected);
});

test.each([true, false])(
  'a clash of names follows other buffers and the disk (watcher: %s)',
  async (watches) => {
    const other = '.claude/agents/b.md';
    const editor = await editorOn({ [AGENT]: agent('a'), [other]: agent('a') }, { watches });
    await editor.open(AGENT, agent('a'));
    await editor.soon(AGENT, ['duplicate-name']);
    await editor.open(other, agent('b'));
    await editor.soon(AGENT, []);
    await editor.tell('didClose', other);
    await editor.soon(AGENT, ['duplicate-name']);

    for (const [content, change, wanted] of [
      [agent('b'), 'edited', []],
      [agent('a'), 'edited', ['duplicate-name']],
      [null, 'removed', []],
      [agent('a'), 'made', ['duplicate-name']],
    ]) {
      writeTree(editor.root, { [other]: content });
      await (watches ? editor.watched(other, change) : editor.tell('didSave', AGENT));
      await editor.soon(AGENT, wanted);
    }
  },
);

test('a broken config is a finding on the config, and the last sound one holds', async () => {
  const editor = await editorOn({ [CONFIG]: '{"presett": "claude"}' });
  await editor.soon(CONFIG, ['invalid-config']);
  expect(codes(await editor.open(AGENT, BROKEN))).toEqual(['yaml-syntax']);

  writeTree(editor.root, { [CONFIG]: '{"ignore": [".claude"]}' });
  await editor.watched(CONFIG, 'edited');
  await editor.soon(CONFIG, []);
  await editor.soon(AGENT, []);

  expect(codes(await editor.open(CONFIG, '{"ignore": ['))).toEqual(['invalid-config']);
  expect(await editor.edit(AGENT, BROKEN)).toEqual([]);
  await editor.edit(CONFIG, '{}');
  await editor.soon(AGENT, ['yaml-syntax']);
});

test("a config's profile completes, and its words stay text", async () => {
  const description = '![x](https://example.com/x.png) \u001b[2J';
  const schema = { type: 'object', properties: { team: { description, enum: ['no', 'a: b'] } } };
  const config = { profiles: { own: { schema } }, files: [{ glob: '*.md', profile: 'own' }] };
  const editor = await editorOn({ [CONFIG]: JSON.stringify(config) });
  await editor.open('a.md', md('team: '));
  const items = await editor.ask('completion', 'a.md', { position: at(1, 6) });
  expect(items.map(({ textEdit }) => textEdit.newText)).toEqual(['"no"', '"a: b"']);
  expect((await editor.ask('hover', 'a.md', { position: at(1, 0) })).contents).toEqual({
    kind: 'plaintext',
    value: expect.stringContaining('![x](https://example.com/x.png) \\u001b[2J'),
  });
});

test('a manifest is checked, and gives files their roles before it is saved', async () => {
  const [broken, unsaved] = ['old', 'new'].map((plugin) => `${plugin}/.claude-plugin/plugin.json`);
  const editor = await editorOn({ [broken]: '{"name": ', 'new/team/a.md': BROKEN });
  await editor.soon(broken, ['invalid-manifest']);
  writeTree(editor.root, { [broken]: '{"name": "old"}' });
  await editor.watched(broken, 'edited');
  await editor.soon(broken, []);

  expect(await editor.open('new/team/a.md', BROKEN)).toEqual([]);
  await editor.open(unsaved, '{"name": "new", "agents": ["./team/a.md"]}');
  await editor.soon('new/team/a.md', ['yaml-syntax']);
  expect(codes(await editor.edit(unsaved, '{'))).toEqual(['invalid-manifest']);
  await editor.tell('didClose', unsaved);
  await editor.soon(unsaved, []);
  await editor.soon('new/team/a.md', []);
});

test('each folder has its own config, and a file outside any is checked too', async () => {
  const editor = await editorOn(
    { [`one/${CONFIG}`]: '{"preset": "claude"}', 'two/README.md': '', [`three/${CONFIG}`]: '[]' },
    { folders: ['one', 'two'] },
  );
  expect(codes(await editor.open('one/agents/a.md', BROKEN))).toEqual(['yaml-syntax']);
  expect(await editor.open('two/agents/a.md', BROKEN)).toEqual([]);
  expect(codes(await editor.open(join(tree(), 'ü #1', AGENT), BROKEN))).toEqual(['yaml-syntax']);

  await editor.changeFolders(['three'], []);
  await editor.soon(`three/${CONFIG}`, ['invalid-config']);
  await editor.changeFolders([], ['three']);
  await editor.soon(`three/${CONFIG}`, []);
});

test('a buffer past the size limit is refused as a file is', async () => {
  const editor = await editorOn({});
  expect(codes(await editor.open(AGENT, agent('a') + 'x'.repeat(4 * 2 ** 20)))).toEqual(['limit-exceeded']);
});

test('a glob that cannot be used is a finding on the config, and the other files are still checked', async () => {
  const editor = await editorOn({ [CONFIG]: '{"ignore": ["a/\\\\\\\\\\\\\\\\"]}' });
  await editor.soon(CONFIG, ['invalid-config']);
  expect(await editor.open(CONFIG, '{"ignore": ["*a*a*a*a*a*a"]}')).toMatchObject([
    { code: 'invalid-config', range: range(0, 12, 26), message: expect.stringContaining('5 wildcards') },
  ]);
  expect(codes(await editor.open(AGENT, BROKEN))).toEqual(['yaml-syntax']);
});

test('settings, hooks and servers get their findings too', async () => {
  const editor = await editorOn({ 'p/.claude-plugin/plugin.json': '{"name": "p"}' });
  expect(await editor.open(SETTINGS, '{"permissions": {"deny": ["bash"]}}')).toMatchObject([
    { code: 'denies-nothing', severity: 1, range: range(0, 27, 31) },
  ]);
  expect(codes(await editor.edit(SETTINGS, '{"permissions": {},}'))).toEqual(['invalid-settings']);
  expect(codes(await editor.open('.mcp.json', '{"mcpServers": {"a": {}}}'))).toEqual(['invalid-settings']);

  const guard = { type: 'command', command: 'sh "$CLAUDE_PLUGIN_ROOT/guard.sh"' };
  const hooks = JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } });
  expect(codes(await editor.open('p/hooks/hooks.json', hooks))).toEqual(['broken-hook']);
  writeTree(editor.root, { 'p/guard.sh': 'exit 2' });
  await editor.watched('p/guard.sh', 'made');
  await editor.soon('p/hooks/hooks.json', []);
});

test("the names of the project's agents and skills are completed", async () => {
  const skill = '.claude/skills/deploy/SKILL.md';
  const editor = await editorOn({
    [AGENT]: agent('reader'),
    [skill]: md('description: Deploys'),
    'p/.claude-plugin/plugin.json': '{"name": "p"}',
    'p/agents/a.md': agent('scout'),
  });
  const offered = async (path, position) =>
    (await editor.ask('completion', path, { position })).map(({ textEdit }) => textEdit.newText);

  // The finding shows that the other files have been read.
  await editor.open(skill, md('description: Deploys', 'context: fork', 'agent: rea'));
  await editor.soon(skill, ['unknown-name']);
  expect((await offered(skill, at(3, 10))).slice(0, 3)).toEqual(['reader', '"p:scout"', 'Explore']);
  await editor.open(AGENT, agent('reader', 'skills:', '  - '));
  expect(await offered(AGENT, at(4, 4))).toEqual(['deploy']);
  await editor.open(SETTINGS, '{"agent": ""}');
  expect(await offered(SETTINGS, at(0, 11))).toContain('"reader"');
});

test('one action removes all the retired tools of a list, and fixing all leaves them', async () => {
  const editor = await editorOn({});
  const text = agent('a', 'tools: LS, Read, NotebookRead, Grep, BashOutput');
  expect(codes(await editor.open(AGENT, text))).toEqual(['unknown-tool']);
  const actions = await editor.actions(AGENT, 3);
  expect(actions).toMatchObject([{ kind: 'quickfix', isPreferred: false }]);
  expect(applied(text, actions[0])).toBe(agent('a', 'tools: Read, Grep'));
});

test.each([
  ['.codex/config.toml', 'sandbox_mode = "x"', 'read-only'],
  ['.gemini/settings.json', '{"general": {"defaultApprovalMode": "x"}}', 'auto_edit'],
  ['opencode.jsonc', '{ /* Why */ "permission": {"bash": "x"}}', 'deny'],
])("another host's %s has findings, completion and hover", async (path, text, choice) => {
  const editor = await editorOn({ [path]: '' });
  expect(await editor.open(path, text)).not.toEqual([]);
  const value = text.indexOf('"x"');
  const items = await editor.ask('completion', path, { position: at(0, value + 1) });
  const { textEdit } = items.find(({ label }) => label === choice);
  expect(await editor.edit(path, textEdit.newText, textEdit.range)).toEqual([]);
  const { contents } = await editor.ask('hover', path, {
    position: at(0, text.search(/sandbox|default|permission/)),
  });
  expect(contents.value).toContain('It takes');
});
