// What is for review outside a header. Each repository holds many cases, so that one run judges them all.
import { expect, test } from 'vitest';
import { filled, link, md } from '../support/tree.js';
import { block, judged, PASS, repository, review } from './repository.js';

const AUTO = { preset: 'auto' };
const json = JSON.stringify;
const MANIFEST = 'p/.claude-plugin/plugin.json';
const PLUGIN = { [MANIFEST]: json({ name: 'p' }) };
const hook = (command) => ({ Stop: [{ hooks: [{ type: 'command', command }] }] });
const unjudged = (...paths) => review(...paths.sort().map((path) => `${path} not-judged`));

test("every host's carriers count, in any case and whatever is ignored", () => {
  const carriers =
    `.claude/settings.json a/.Claude/Settings.local.json .mcp.json p/hooks/hooks.json p/BIN/x/y p/.lsp.json
    .github/hooks/a.json opencode.jsonc .opencode/plugin/a.ts .gemini/commands/a.toml .cursor/mcp.json`.split(
      /\s+/,
    );
  const others = ['settings.json', 'hooks/hooks.json', 'p/binary', 'p/docs/settings.json', 'p/package.json'];
  const config = { ...AUTO, ignore: ['p', '**/*.json'] };
  expect(judged(PLUGIN, filled('{}', ...carriers, ...others), config)).toMatchObject(unjudged(...carriers));
});

test('a carrier passes only if it parses and says the same', () => {
  const sides = {
    'layout/.mcp.json': ['{"a":[1]}', '\uFEFF{\r\n  "a": [1]\r\n}'],
    'order/opencode.json': ['{"a":1,"b":2}', '{"b":2,"a":1}'],
    'broken/.mcp.json': ['{', '{ '],
    'twice/.mcp.json': ['{"a":1}', '{"a":2,"a":1}'],
    'gone/.mcp.json': ['{}', null],
    'store/real.txt': ['{}', '{"a":1}'],
  };
  const side = (index) =>
    Object.fromEntries(Object.entries(sides).map(([path, both]) => [path, both[index]]));
  expect(judged({ ...side(0), '.mcp.json': link('store/real.txt') }, side(1), AUTO)).toMatchObject(
    unjudged(...Object.keys(sides).slice(1)),
  );
});

test('descriptive keys pass, in manifests, entries and packages', () => {
  const files = (version, more = {}) => ({
    [MANIFEST]: json({ name: 'p', version }),
    '.claude-plugin/marketplace.json': json({
      ...(version === '2' && { metadata: { version } }),
      plugins: [{ name: 'p', source: './p', version, ...more }],
    }),
    'p/package.json': json({ version, ...more }),
    'p/package-lock.json': json({ version, packages: { '': { version }, a: { version: '1', ...more } } }),
  });
  expect(judged(files('1'), files('2'), AUTO)).toMatchObject(PASS);
  expect(judged(files('1'), files('2', { other: 1 }), AUTO)).toMatchObject(
    unjudged('.claude-plugin/marketplace.json', 'p/package.json', 'p/package-lock.json'),
  );
});

test('a file that a hook or a server names counts, however it is named', () => {
  const namers = {
    [MANIFEST]: json({ name: 'p', description: 'See idle.sh', hooks: './config/moved.json' }),
    'p/config/moved.json': json({ hooks: hook(`cd "\${CLAUDE_PLUGIN_ROOT}/lib" && run`) }),
    '.claude-plugin/marketplace.json': json({
      plugins: [{ name: 'q', source: './q', hooks: hook(`sh \${CLAUDE_PLUGIN_ROOT}/entry.sh`) }],
    }),
    '.claude/settings.json': json({
      permissions: { allow: ['Bash(./idle.sh)'] },
      hooks: hook('"$CLAUDE_PROJECT_DIR"/"my tools"/a.sh src/; ./Linked.sh|tools\\b.ps1 && ./later.sh'),
    }),
    '.mcp.json': json({ s: { command: 'node', args: ['--require=server.js'] } }),
    'opencode.jsonc': '// A note\n{"mcp": {"s": {"command": ["node", "open.js"]}}}',
    '.claude/skills/s/SKILL.md': md('description: See idle.sh', `hooks: ${json(hook('./scripts/x.sh'))}`),
    '.claude/agents/broken.md': md('description: Use when: x', `hooks: ${json(hook('./broken.sh'))}`),
    'Linked.sh': link('real.sh'),
  };
  const named = [
    'p/lib/deep/a.js',
    'q/entry.sh',
    'my tools/a.sh',
    'real.sh',
    'TOOLS/b.ps1',
    'server.js',
    'open.js',
  ];
  const all = [...named, '.claude/skills/s/scripts/x.sh', 'broken.sh'];
  const scripts = (text) => filled(text, ...all, 'idle.sh', 'p/idle.sh', 'src/a.js');
  expect(judged({ ...namers, ...scripts('a') }, { ...scripts('b'), 'later.sh': '' }, AUTO)).toMatchObject(
    unjudged(...all, 'later.sh'),
  );
});

test('a script counts behind a default, a separator, a glob or the name of a module', () => {
  const command = `\${A:-\${B}/s}/a.sh; \${C:-b.sh}; $env:ROOT\\c.ps1; node s2/d; python -m s3.e; jq '.a // empty'`;
  const namers = {
    ...PLUGIN,
    'p/hooks/hooks.json': json({ hooks: hook(command) }),
    'p/.mcp.json': json({ s: { command: 'node', args: ['f.js'], cwd: 'server' } }),
    '.claude/settings.json': json({ hooks: hook('for f in ~/.claude/hooks/*.sh; do $f; done') }),
    'g/gemini-extension.json': json({ mcpServers: { s: { args: [`\${extensionPath}\${/}dist\${/}g.js`] } } }),
  };
  const named =
    'p/s/a.sh p/b.sh p/c.ps1 p/s2/d.js p/s3/e.py p/server/f.js .claude/hooks/h.sh g/dist/g.js'.split(' ');
  const scripts = (text) => filled(text, ...named, 'p/hooks/README.md', '.claude/notes.txt');
  expect(judged({ ...namers, ...scripts('a') }, scripts('b'), AUTO)).toMatchObject(unjudged(...named));
});

test('a plugin without a manifest is known by its folders', () => {
  const files = {
    ...filled('a', 'skills/.keep', 'q/agents/.keep', 'q/a.sh'),
    'q/hooks/hooks.json': json({ hooks: hook('./a.sh') }),
  };
  const carriers = ['hooks/hooks.json', 'q/.lsp.json', 'q/monitors/monitors.json', 'q/a.sh'];
  expect(judged(files, filled('{}', ...carriers, 'src/hooks/hooks.json'), AUTO)).toMatchObject(
    unjudged(...carriers),
  );
});

test('hooks count anywhere below a marketplace that is broken', () => {
  const files = { '.claude-plugin/marketplace.json': json({ plugins: [{ name: 'p', source: './p' }, {}] }) };
  expect(judged(files, { 'p/hooks/hooks.json': '{}' }, AUTO)).toMatchObject(unjudged('p/hooks/hooks.json'));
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

test('an edit that base has since moved among the definitions is for review', () => {
  const [draft, note] = [md('tools: Read'), 'A note'];
  const repo = repository({ 'drafts/a.md': draft, 'old.txt': note });
  repo.commit({ 'drafts/a.md': md(), 'drafts/b.md': md(), 'old.txt': 'Edited', 'new/c.md': md() });
  repo.commitToBase({ drafts: null, 'agents/a.md': `${draft}More`, 'old.txt': null, 'moved.txt': note });
  expect(repo.gate()).toMatchObject(unjudged('drafts/a.md', 'drafts/b.md'));
});

test('a file that gains or loses a role, though it is unchanged, is for review', () => {
  const files = { ...PLUGIN, 'p/SKILL.md': md('allowed-tools: Bash'), 'p/skills/.keep': '' };
  expect(judged(files, { 'p/skills': null }, AUTO)).toMatchObject(review('p/SKILL.md definition-added'));
  expect(judged({ ...files, 'p/skills/.keep': null }, { 'p/skills/.keep': '' }, AUTO)).toMatchObject(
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
  const after = (edit) => judged(side(String), side(edit), AUTO);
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
