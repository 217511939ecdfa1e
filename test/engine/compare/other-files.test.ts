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
  ['another layout', '.cursor/mcp.json', '{"a":[1]}', '\uFEFF{\r\n  "a": [1]\r\n}', 'pass'],
  ['another order', 'opencode.json', '{"a":1,"b":2}', '{"b":2,"a":1}', 'review'],
  ['an edit while it does not parse', '.cursor/mcp.json', '{', '{ ', 'review'],
  ['a key that stands twice', '.cursor/mcp.json', '{"a":1}', '{"a":2,"a":1}', 'review'],
  ['its removal', '.cursor/mcp.json', '{}', null, 'review'],
  ['a comment in text', '.codex/config.toml', 'a = 1', 'a = 1 # b', 'review'],
  ['an edit past the limit', '.cursor/mcp.json', ' '.repeat(2 ** 21), '\n'.repeat(2 ** 21), 'review'],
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

test('a change to such a file is named by its entry, behind a symlink too', () => {
  const servers = (...names) => json({ servers: names.map((name) => ({ name, url: `to-${name}` })) });
  const files = { '.cursor/mcp.json': link('../store.txt'), 'store.txt': servers('b', 'c') };
  const { found, messages } = judged(files, { 'store.txt': servers('a', 'b', 'c').replace('to-c', 'away') });
  expect(found).toEqual(['store.txt not-judged']);
  expect(messages[0]).toContain('servers.a.url: to-a and servers.c.url: to-c → away.');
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
  const content = json({ hooks: hooks('true') });
  const broken = { [MARKETPLACE]: json({ plugins: [{ name: 'p', source: './p' }, {}] }) };
  for (const [files, path] of [
    [{ 'skills/.keep': '' }, 'hooks/hooks.json'],
    [{ 'q/agents/.keep': '' }, 'q/.lsp.json'],
    [{ 'q/agents/.keep': '' }, 'q/monitors/monitors.json'],
    [broken, 'p/hooks/hooks.json'],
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
  ['.github/workflows/a.yml', 'run: frontmatter-decoder check', 'pass'],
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
  const files = { ...PLUGIN, 'p/SKILL.md': md('allowed-tools: Bash'), 'p/skills/.gitkeep': '' };
  expect(judged(files, { 'p/skills/.gitkeep': null })).toMatchObject(review('p/SKILL.md definition-added'));
  expect(judged({ ...files, 'p/skills/.gitkeep': null }, { 'p/skills/.gitkeep': '' })).toMatchObject(
    review('p/SKILL.md definition-removed'),
  );
});

test('a header with an error blocks nothing until it changes, and its body is still compared', () => {
  const broken = {
    syntax: md('description: Use when: x', 'allowed-tools: Read'),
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
  ['uses: ./.github/workflows/b.yml', '.github/workflows/b.yml'],
  ['uses: ./ci', 'ci/action.yml'],
  ['run: bash ci/a.sh', 'ci/a.sh'],
  ['run: "$GITHUB_WORKSPACE/ci/a"', 'ci/a'],
  ['run: npm run judge', 'package.json'],
])('a workflow with %j is for review if %s runs the gate', (step, path) => {
  const workflow = '.github/workflows/a.yml';
  const deleted = (command) => {
    const scripts = { judge: command, unused: 'frontmatter-decoder gate' };
    const called = path === 'package.json' ? json({ scripts }) : command;
    return judged({ [workflow]: step, [path]: called }, { [workflow]: null });
  };
  expect(deleted('frontmatter-decoder gate')).toMatchObject(unjudged(workflow));
  expect(deleted('frontmatter-decoder check')).toMatchObject(PASS);
});
