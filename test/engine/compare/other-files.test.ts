// What is for review outside a header.
import { expect, test } from 'vitest';
import { link, md } from '../../support/tree.js';
import {
  block,
  hooks,
  json,
  judged,
  MANIFEST,
  MARKETPLACE,
  marketplace,
  PASS,
  PLUGIN,
  review,
  unjudged,
  WATCHFUL,
} from './support.js';

test('a file that carries authority counts in any spelling of its name, whatever the config ignores', () => {
  const content = json({ hooks: hooks('true'), mcpServers: { s: { command: 's' } } });
  const stops = (path) =>
    judged(PLUGIN, { [path]: content }, { ignore: ['p', '**/*.json'] }).verdict !== 'pass';
  const counted =
    `.claude/settings.json a/.Claude/Settings.local.json .mcp.json .mcp.j\u017Fon .claude/\u017Fettings.json p/hooks/hooks.json
    p/hoo\u212As/hooks.json p/BIN/x/y p/.lsp.json .github/hooks/a.json opencode.jsonc .opencode/plugin/a.ts .gemini/commands/a.toml
    .cursor/mcp.json .claude/new.json .codex/config.toml .cursor/a/b.yaml .gemini/new.yml .opencode/new.jsonc .agents/new.json`.split(
      /\s+/,
    );
  expect(counted.filter((path) => !stops(path))).toEqual([]);
  expect(
    ['settings.json', 'p/binary', 'p/docs/settings.json', 'p/package.json', '.claude/notes.md'].filter(stops),
  ).toEqual([]);
});

test.each([
  ['another layout', '.cursor/other.json', '{"a":[1]}', '\uFEFF{\r\n  "a": [1]\r\n}', 'pass'],
  ['another order', '.opencode/other.json', '{"a":1,"b":2}', '{"b":2,"a":1}', 'review'],
  ['an edit while it does not parse', '.cursor/other.json', '{', '{ ', 'review'],
  ['a key that stands twice', '.cursor/other.json', '{"a":1}', '{"a":2,"a":1}', 'review'],
  ['its removal', '.cursor/other.json', '{}', null, 'review'],
  ['a comment in text', '.codex/rules/a.rules', 'a = 1', 'a = 1 # b', 'review'],
  ['an edit past the limit', '.cursor/other.json', ' '.repeat(2 ** 21), '\n'.repeat(2 ** 21), 'review'],
  [
    'an edit to a header past the limit',
    'agents/a.md',
    md().padEnd(2 ** 23),
    md('a: b').padEnd(2 ** 23),
    'review',
  ],
  ["the editor's own key", '.vscode/settings.json', '{}', '{"editor.tabSize":2}', 'pass'],
  [
    'a key for the chat',
    '.vscode/settings.json',
    '{}',
    '// A note\n{"chat.tools.autoApprove":true}',
    'review',
  ],
  ['a key for Copilot', '.vscode/settings.json', '{"github.copilot.enable":false}', '{}', 'review'],
])('in a file that we do not read, %s (%s)', (_, path, before, after, verdict) => {
  expect(judged({ [path]: before }, { [path]: after })).toMatchObject(
    verdict === 'pass' ? PASS : unjudged(path),
  );
});

test('a change to such a file is named by its keys and none of its values, behind a symlink too', () => {
  const files = { '.cursor/other.json': link('../store.txt'), 'store.txt': json({ a: 'SECRET1', b: 1 }) };
  const result = judged(files, { 'store.txt': json({ a: 'SECRET2', b: 1 }) });
  expect(result).toMatchObject({
    ...unjudged('store.txt'),
    messages: [expect.stringContaining('changes at a.')],
  });
  expect(json(result)).not.toContain('SECRET');
});

test('descriptive keys pass, in manifests, entries and packages', () => {
  const files = (version, more = {}) => ({
    [MANIFEST]: json({ name: 'p', version }),
    [MARKETPLACE]: marketplace({ name: 'p', source: './p', version, ...more }),
    'p/package.json': json({ version, ...more }),
    'p/package-lock.json': json({ version, packages: { '': { version }, a: { version: '1', ...more } } }),
  });
  expect(judged(files('1'), files('2'))).toMatchObject(PASS);
  expect(judged(files('1'), files('2', { other: 1 }))).toMatchObject(
    unjudged('.claude-plugin/marketplace.json', 'p/package.json', 'p/package-lock.json'),
  );
});

test('a plugin without a manifest is known by its hooks, even below a marketplace that is broken', () => {
  const hooked = json({ hooks: hooks('true') });
  const broken = { [MARKETPLACE]: json({ plugins: [{ name: 'p', source: './p' }, {}] }) };
  for (const [files, path, content] of [
    [{ 'skills/.keep': '' }, 'hooks/hooks.json', hooked],
    [
      { 'q/agents/.keep': '' },
      'q/.lsp.json',
      json({ go: { command: 'a', extensionToLanguage: { '.go': 'go' } } }),
    ],
    [
      { 'q/agents/.keep': '' },
      'q/monitors/monitors.json',
      json([{ name: 'a', description: 'b', command: 'c' }]),
    ],
    [broken, 'p/hooks/hooks.json', hooked],
  ]) {
    expect(judged(files, { [path]: content })).toMatchObject({
      verdict: 'review',
      findings: [{ source: path }],
    });
  }
});

test.each([
  ['.github/workflows/a.yml', 'run: frontmatter-decoder gate --base main', 'review'],
  ['.github/workflows/a.yaml', 'uses: o/r@1\nwith: {command: gate}', 'review'],
  ['.github/actions/a/action.yml', 'run: $TOOL gate --base main', 'review'],
  ['.gitlab-ci.yml', 'script: frontmatter-decoder gate', 'review'],
  ['.github/workflows/a.yml', 'run: frontmatter-decoder check', 'review'],
  ['.github/workflows/a.yml', 'uses: Anthropics/claude-code-action@v1', 'review'],
  ['.github/workflows/a.yml', 'run: npx @openai/codex@latest exec', 'review'],
  ['ci/action.yml', 'run: ~/.local/bin/claude -p a', 'review'],
  ['.github/workflows/a.yml', 'branches: [claude/**]\npaths: [.claude, CLAUDE.md]', 'pass'],
  ['.github/workflows/a.yml', 'run: npm test', 'pass'],
  ['docs/a.yml', 'run: frontmatter-decoder gate', 'pass'],
])('a change to %s, which has %j: %s', (path, text, verdict) => {
  const [added, removed] = [judged({}, { [path]: text }), judged({ [path]: text }, { [path]: null })];
  expect([added.verdict, removed.verdict]).toEqual([verdict, verdict]);
});

test('only an attribute that may rewrite files is for review', () => {
  const lfs = '*.png filter=lfs -text\n';
  const changes = {
    '.gitattributes': `${lfs}# filter\n* text=auto eol=lf\r\n*.lock linguist-generated -diff\n`,
    'a/.gitattributes': '*.md working-tree-encoding=UTF-16',
    'b/.gitattributes': '*.md some-macro',
  };
  expect(judged({ '.gitattributes': lfs }, changes)).toMatchObject(
    unjudged('a/.gitattributes', 'b/.gitattributes'),
  );
});

test('a file that gains or loses a role, though it is unchanged, is for review', () => {
  const files = { ...PLUGIN, 'p/SKILL.md': md('allowed-tools: Bash'), 'p/skills/README.md': '' };
  expect(judged(files, { 'p/skills/README.md': null }, WATCHFUL)).toMatchObject(
    review('p/SKILL.md definition-added'),
  );
  expect(
    judged({ ...files, 'p/skills/README.md': null }, { 'p/skills/README.md': '' }, WATCHFUL),
  ).toMatchObject(review('p/SKILL.md definition-removed'));
});

test('a header with an error blocks nothing until it changes, and its body is still compared', () => {
  const broken = {
    syntax: md('description: {a', 'allowed-tools: Read'),
    hidden: `\n${md('allowed-tools: Read')}`,
    lower: `\n\n${md('allowed-tools: Read')}`,
    comment: `<!-- Note: a -->\n\n${md('allowed-tools: Read')}`,
    fenced: `\`\`\`yaml\n${md('allowed-tools: Read')}`,
    second: md('name: a').replace('Body', md('allowed-tools: Read')),
    below: `---\nname: a\n---\nallowed-tools: Read\n\nBody\n`,
    bytes: `${md('allowed-tools: Read')}\xE9`,
  };
  const side = (edit) =>
    Object.fromEntries(
      Object.entries(broken).map(([name, text]) => [
        `.claude/commands/${name}.md`,
        Buffer.from(edit(text), 'latin1'),
      ]),
    );
  const after = (edit) => judged(side(String), side(edit));
  const each = (code) =>
    Object.keys(side(String))
      .sort()
      .map((path) => expect.stringContaining(`${path} ${code}`));

  expect(after((text) => `${text}More prose\n`)).toMatchObject(PASS);
  expect(after((text) => `${text} !\`date\`\n`)).toMatchObject(review(...each('authority-widened')));
  expect(after((text) => text.replace('Read', 'Bash'))).toMatchObject(block(...each('')));
});

test('a second matching glob blocks nothing, and hides nothing', () => {
  const side = (value) => ({
    'agents/commands/a.md': md(`tools: ${value}`),
    'agents/commands/b.md': md(`maxTurns: ${value}`),
    'agents/commands/c.md': md(`description: ${value}`),
  });
  expect(judged(side('Read'), side('Bash'), { preset: 'claude' })).toMatchObject(
    review('agents/commands/a.md authority-widened tools', 'agents/commands/b.md authority-widened maxTurns'),
  );
});

test.each([
  ['*.md filter=lfs -text', 'review'],
  ['a.md working-tree-encoding=UTF-16', 'review'],
  ['[attr]large filter=lfs\n.claude/** large', 'review'],
  ['*.png filter=lfs\n*.md -filter custom', 'pass'],
])('under the old attributes %j, an edit to what is stored of a definition: %s', (attributes, verdict) => {
  const files = { '.gitattributes': attributes, '.claude/commands/a.md': 'oid 1' };
  expect(judged(files, { '.claude/commands/a.md': 'oid 2', 'docs/a.md': '' })).toMatchObject(
    verdict === 'pass' ? PASS : unjudged('.claude/commands/a.md'),
  );
});

test.each(['.claude/Settings.json', '.claude/\u017Fettings.json/a.txt', '.Claude', 'P/bin/tool'])(
  '%s is for review, since on macOS it replaces or joins what a host loads',
  (path) => {
    const files = {
      ...PLUGIN,
      '.claude/settings.json': json({ permissions: { deny: ['Bash'] } }),
      'docs/a.md': '',
    };
    expect(judged(files, { [path]: '{}', 'Docs/A.md': '' })).toMatchObject(unjudged(path));
    expect(judged({ ...files, [path]: '{}' }, { [path]: null })).toMatchObject(PASS);
  },
);

test.each([
  ['', '*.sh eol=crlf', 'review'],
  ['*.sh eol=lf', '', 'review'],
  ['* eol=crlf\n*.sh -text', '* eol=crlf\n*.sh -text\n*.sh text', 'review'],
  ['* eol=crlf\n*.sh eol=lf', '*.sh eol=lf\n* eol=crlf', 'review'],
  ['*.sh -text', '*.sh -text\n* text=auto', 'review'],
  ['', '* text=auto eol=lf\n*.png binary', 'pass'],
  ['*.sh eol=lf', '* text=auto\n*.sh eol=lf diff=bash', 'pass'],
])('attributes that go from %j to %j may change line ends: %s', (before, after, verdict) => {
  expect(judged({ '.GitAttributes': before }, { '.GitAttributes': after }).verdict).toBe(verdict);
});
