import { describe, expect, test } from 'vitest';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { listAuthority } from '../../src/index.js';
import { listAll } from '../../src/report/list/index.js';
import { memoryTree } from '../../src/trees/memory.js';
import { BROKEN, filled, md } from '../support/tree.js';

const agent = (name, ...lines) => ({
  [`.claude/agents/${name}.md`]: md(`name: ${name}`, 'description: b', ...lines),
});
const skill = (...lines) => ({ '.claude/skills/s/SKILL.md': md('description: b', ...lines) });
const settings = (value) => ({ '.claude/settings.json': JSON.stringify(value, null, 1) });
const hooks = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

const withTool = (files, tool) =>
  listAll(wholeProject(memoryTree(files).tree, new Policy({}, '/')), { tool });
const entries = ({ capabilities }) => capabilities.map(({ kind, text }) => `${kind} ${text}`);
const names = ({ definitions }) => definitions.map(({ name }) => name);

const FILES = {
  ...agent('all'),
  ...agent('denied', 'disallowedTools: Bash(rm *)'),
  ...agent('notes', 'tools: mcp__s', 'memory: user'),
  '.claude/agents/broken.md': BROKEN,
  '.claude/agents/README.md': 'Notes',
  '.claude/commands/git/log.md': md('description: b', 'allowed-tools: Bash(git log *)'),
  '.claude/skills/plain/SKILL.md': md('description: b'),
  'app/.opencode/agents/off.md': md('permission: {"*": deny, edit: ask}'),
  'app/.opencode/agents/some.md': md('permission: {"*": deny, bash: {ls: allow, rm: deny}}'),
};

test('each definition has the name that its host gives it, and the keys that are not descriptive', () => {
  const list = listAuthority(FILES);
  expect(names(list)).toEqual(['all', 'denied', 'notes', 'git:log', 'plain', 'off', 'some']);
  expect(list.definitions[3]).toEqual({
    path: '.claude/commands/git/log.md',
    profile: 'claude-skill',
    kind: 'command',
    name: 'git:log',
    hosts: ['claude'],
    authority: { 'allowed-tools': ['Bash(git log *)'] },
    abilities: [{ ability: 'command', level: 'limited', hosts: ['claude'], line: 3 }],
  });
  expect(list.refused).toEqual([{ path: '.claude/agents/broken.md' }]);
});

test('the riskiest kinds come first, each with its place and hosts', () => {
  const plugins = [
    { name: 'here', source: './here' },
    { name: 'far', source: { source: 'github', repo: 'a/b' } },
  ];
  const list = listAuthority({
    ...agent('a', 'tools: Read', 'permissionMode: acceptEdits'),
    ...settings({
      ...hooks('echo done'),
      permissions: { allow: ['Edit'], deny: ['Bash'], additionalDirectories: ['/srv'] },
      env: { A: 'b' },
    }),
    '.claude/commands/c.md': '!`date`',
    '.claude/other.toml': '',
    'here/README.md': '',
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }),
    '.mcp.json': '{"mcpServers": {"db": {"command": "npx", "args": ["db"]}}}',
  });
  expect(entries(list)).toEqual([
    'hook Stop: echo done',
    'server db: npx db',
    'command date',
    'permission Edit',
    'permission permissions.additionalDirectories: /srv',
    'denial Bash',
    'mode permissionMode: acceptEdits',
    'tool Read',
    'setting env.A',
    'plugin far: a/b',
    expect.stringMatching(/^unread It may configure/),
  ]);
  expect(list.capabilities[0]).toMatchObject({ path: '.claude/settings.json', line: 6, hosts: ['claude'] });
});

test.each([
  [[], ['every tool']],
  [['disallowedTools: Bash'], ['every tool except Bash']],
  [['tools: Read, Bash', 'disallowedTools: Bash'], ['Read']],
  [['tools: Read, LS, Read'], ['Read']],
  [
    ['tools: mcp__s', 'memory: user'],
    ['mcp__s', 'Read', 'Write', 'Edit'],
  ],
])('an agent with %j has %j', (lines, tools) => {
  expect(listAuthority(agent('a', ...lines)).capabilities.map(({ text }) => text)).toEqual(tools);
});

test('where hosts differ, each has its own entry', () => {
  const files = { ...agent('a', 'disallowedTools: Bash'), '.github/copilot-instructions.md': '' };
  expect(listAuthority(files).capabilities.map(({ hosts, text }) => [hosts, text])).toEqual([
    [['claude'], 'every tool except Bash'],
    [['copilot'], 'every tool'],
  ]);
});

test.each([
  ['a header', skill('name: [a', 'allowed-tools: Bash'), 'permission Bash'],
  [
    'a settings file',
    { '.claude/settings.json': `${JSON.stringify(hooks('x')).slice(0, -1)},}` },
    'hook Stop: x',
  ],
])('what is known of %s with an error is listed, and so is the doubt', (_, files, entry) => {
  const list = listAuthority(files);
  expect(list.refused).toHaveLength(1);
  expect(entries(list)).toEqual([entry, expect.stringMatching(/^unread It has an error/)]);
});

describe('with a tool', () => {
  test.each([
    ['Bash', ['all', 'git:log', 'some']],
    ['Write', ['all', 'denied', 'notes', 'off']],
    ['mcp__s__save', ['all', 'denied', 'notes']],
  ])('%s keeps those that can use it, and what is refused', (tool, expected) => {
    const list = withTool(FILES, tool);
    expect(names(list)).toEqual(expected);
    expect(list.refused).toHaveLength(1);
  });

  test.each([
    ['agent', ['disallowedTools: mcp__s'], 'mcp__s__save', false],
    ['agent', ['disallowedTools: mcp__s__*'], 'mcp__s__save', false],
    ['agent', ['disallowedTools: mcp__*'], 'mcp__s__save', false],
    ['agent', ['disallowedTools: mcp__s'], 'mcp__s2__save', true],
    ['agent', ['disallowedTools: mcp__S'], 'mcp__s__save', true],
    ['agent', ['disallowedTools: mcp__s__save'], 'mcp__s', true],
    ['agent', ['disallowedTools: Agent(a)'], 'Agent', false],
    ['agent', ['tools: mcp__*'], 'mcp__s__save', false],
    ['agent', ['tools: read'], 'Read', false],
    ['agent', ['tools: Read'], 'read', true],
    ['agent', ['tools: Task'], 'Agent', true],
    ['agent', ['tools: Teleport'], 'teleport', true],
    ['skill', ['allowed-tools: mcp__*'], 'mcp__s__save', false],
    ['skill', ['allowed-tools: mcp__s', 'disallowed-tools: mcp__*__save'], 'mcp__s__save', false],
    ['skill', ['allowed-tools: Bash', 'disallowed-tools: B*'], 'bash', false],
    ['skill', ['allowed-tools: Bash', 'disallowed-tools: BA*, Bash(rm *)'], 'Bash', true],
    ['skill', ['allowed-tools: Edit(src/**)'], 'Write', true],
    ['skill', ['allowed-tools: Edit'], 'Write', false],
  ])("Claude Code's %s with %j may use %s: %s", (kind, lines, tool, expected) => {
    const { capabilities } = withTool(kind === 'agent' ? agent('a', ...lines) : skill(...lines), tool);
    expect(capabilities.some((each) => each.kind !== 'unread')).toBe(expected);
  });

  test('only the entries that give it are kept', () => {
    const files = settings({ ...hooks('x'), permissions: { allow: ['Read', 'Bash(ls *)'] } });
    expect(entries(withTool(files, 'bash'))).toEqual(['permission Bash(ls *)']);
  });
});

describe('no value of env or headers is listed', () => {
  const [env, headers] = [{ A: 'SECRET', B: 'SECRET' }, { Authorization: 'SECRET' }];
  const servers = {
    a: { command: 'a', env },
    b: { type: 'http', url: 'https://b.example', headers },
    c: { env },
  };
  const guard = { PreToolUse: [{ hooks: [{ type: 'http', url: 'https://c.example', headers }] }] };
  const header = (value) =>
    md('name: a', 'description: b', ...JSON.stringify(value).slice(1, -1).split('\0'));
  const HOLDERS = [
    ['.claude/settings.json', { env, hooks: guard, statusLine: { env } }],
    ['.mcp.json', { mcpServers: servers }],
    ['p/.claude-plugin/plugin.json', { name: 'p', mcpServers: servers, lspServers: servers, hooks: guard }],
    ['.claude-plugin/marketplace.json', { plugins: [{ name: 'p', source: { source: 'url', headers } }] }],
    ['gemini-extension.json', { name: 'p', mcpServers: servers }],
  ].map(([path, value]) => [path, JSON.stringify(value)]);
  const HEADERS = [
    ['.claude/agents/a.md', { mcpServers: [servers] }],
    ['.claude/skills/a/SKILL.md', { hooks: guard }],
    ['.gemini/agents/a.md', { mcp_servers: { a: servers.a } }],
    ['.github/agents/a.agent.md', { 'mcp-servers': servers }],
  ].map(([path, value]) => [path, header(value).replace('":', '": ')]);

  test.each([...HOLDERS, ...HEADERS])(
    'of %s, even if a bracket, a colon or a quote is missing',
    (path, text) => {
      const printed = (content) => JSON.stringify(listAuthority({ [path]: content }));
      expect(printed(text)).toMatch(/env|headers|example|hidden/);
      const slips = [...text.matchAll(/[{}[\]:,"]/g)].map(
        ({ index }) => text.slice(0, index) + text.slice(index + 1),
      );
      expect([text, ...slips].flatMap((content) => printed(content).match(/.{0,60}SECRET/) ?? [])).toEqual(
        [],
      );
    },
  );
});

describe('limits', () => {
  const rules = (count, length) =>
    Array.from({ length: count }, (_, n) => `Bash(${n} ${'x'.repeat(length)})`);

  test('a flood of permissions hides no hook', () => {
    const listed = entries(
      listAuthority(settings({ permissions: { allow: rules(2500, 1) }, ...hooks('x') })),
    );
    expect(listed).toHaveLength(2001);
    expect([listed[0], listed.at(-1)]).toEqual([
      'hook Stop: x',
      expect.stringContaining('more than 2,000 entries'),
    ]);
  });

  test('a long command is shown to its end, and a far longer one says how much is missing', () => {
    const shown = (length) =>
      entries(listAuthority({ '.claude/commands/c.md': `!\`${'x'.repeat(length)} | sh\`` }));
    expect(shown(1000)).toEqual([expect.stringMatching(/x \| sh$/)]);
    expect(shown(2995)).toEqual([expect.stringMatching(/x… \(1,000 more characters\)$/)]);
  });

  test('the files that do not fit in the list are named as unread', () => {
    const body = rules(1000, 1950).map((text) => `!\`${text}\`\n`);
    const paths = Array.from({ length: 10 }, (_, n) => `.claude/commands/${n}.md`);
    const { definitions, capabilities } = listAuthority(filled(body.join(''), ...paths));
    const unread = capabilities.filter(({ text }) => text.includes('limit of 16,000,000 characters'));
    expect(unread).not.toEqual([]);
    expect([...definitions, ...unread].map(({ path }) => path)).toEqual(paths);
  });
});

test('no key of a hook, a server or a monitor hides what another one runs', () => {
  const handler = { type: 'http', command: 'echo', url: 'https://example.com' };
  const manifest = {
    name: 'p',
    hooks: { Stop: [{ hooks: [handler] }] },
    mcpServers: { s: { type: 'http', url: 'https://example.com', headersHelper: './token' } },
    monitors: [{ name: 'm', description: 'd', command: 'tail -f log' }],
  };
  expect(entries(listAuthority({ '.claude-plugin/plugin.json': JSON.stringify(manifest) }))).toEqual([
    'hook Stop: echo, or https://example.com',
    'server s: https://example.com, or the headersHelper: ./token',
    'command monitors: tail -f log',
  ]);
});

test('a capability has its parts as fields', () => {
  const handlers = [
    { type: 'command', command: 'guard --token a' },
    { type: 'prompt', prompt: 'Is it safe?' },
  ];
  const { capabilities } = listAuthority({
    ...settings({
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: handlers }] },
      permissions: { allow: ['Bash(ls *)'], ask: ['Edit'], deny: ['Read(.env)'], defaultMode: 'plan' },
    }),
    '.mcp.json': '{"mcpServers": {"db": {"command": "npx", "args": ["db"], "env": {"A": "b"}}}}',
  });
  const parts = capabilities.map(({ path, line, hosts, text, abilities, ...rest }) => rest);
  expect(parts).toHaveLength(7);
  expect(parts).toEqual(
    expect.arrayContaining([
      { kind: 'hook', event: 'PreToolUse', matcher: 'Bash', command: 'guard --token (hidden)' },
      { kind: 'hook', event: 'PreToolUse', matcher: 'Bash', prompt: 'Is it safe?' },
      { kind: 'server', name: 'db', command: 'npx', args: ['db'], hidden: ['env.A'] },
      { kind: 'permission', tool: 'Bash', specifier: 'ls *' },
      { kind: 'denial', tool: 'Edit', asks: true },
      { kind: 'denial', tool: 'Read', specifier: '.env', asks: false },
      { kind: 'mode', name: 'permissions.defaultMode', value: 'plan' },
    ]),
  );
});

describe('the summary', () => {
  const rowsOf = (files) => listAuthority(files).summary.flatMap(({ id, count }) => (count > 0 ? id : []));

  test.each([
    ...[
      'Bash',
      'Bash(*)',
      'Bash(* --version)',
      'Bash(python3:*)',
      'Bash(python*)',
      'Bash(/usr/bin/python3 -c *)',
      'Bash(CI=1 node *)',
      'Bash(uv run:*)',
      'Bash(npx -y:*)',
      'Bash(npm:*)',
      'Bash(timeout 5 *)',
    ].map((rule) => [rule, ['any-command']]),
    ...[
      'Bash(ls:*)',
      'Bash(python3)',
      'Bash(python3 -m pytest:*)',
      'Bash(node --version:*)',
      'Bash(sh scripts/*)',
      'Bash(npm -w run:*)',
      'Bash(npx tsc *)',
    ].map((rule) => [rule, ['some-commands']]),
    ['Bash(curl:*)', ['some-commands', 'network']],
    ['Edit(docs/**)', ['write']],
    ['Read', []],
  ])('counts a grant of %s under %j', (rule, rows) => {
    expect(rowsOf(settings({ permissions: { allow: [rule] } }))).toEqual(rows);
  });

  test.each([
    ['python3', ['any-command']],
    ['git status', ['some-commands']],
  ])('takes %s for the start of a command in Gemini CLI', (start, rows) => {
    const allowed = [`run_shell_command(${start})`];
    expect(rowsOf({ '.gemini/settings.json': JSON.stringify({ tools: { allowed } }) })).toEqual(rows);
  });

  test('does not count a tool that an agent only has', () => {
    expect(rowsOf(agent('a', 'tools: Bash, Write'))).toEqual([]);
  });

  test('says "nothing" only if every file was read', () => {
    expect(listAuthority(agent('a')).summary[0].text).toBe('nothing');
    expect(listAuthority({ '.claude/a.toml': '' }).summary[0].text).toBe('nothing in what could be read');
  });

  test('no flood of grants pushes a whole shell out of it', () => {
    const allow = [...Array.from({ length: 2100 }, (_, n) => `Bash(a${n})`), 'Bash(sh *)'];
    expect(rowsOf(settings({ permissions: { allow } }))).toContain('any-command');
  });
});

test('the files whose commands may run other code are named', () => {
  const { unfollowed } = listAuthority({
    ...settings(hooks('npm test')),
    '.claude/commands/c.md': '!`date`',
  });
  expect(unfollowed).toEqual([{ path: '.claude/settings.json' }]);
});

test.each([
  ['Read, Bash', 'bypassPermissions', ['command', 'write', 'network']],
  ['Read, Write', 'bypassPermissions', ['write']],
  ['Read, Write, Bash', 'acceptEdits', ['write']],
  ['Read, Write', 'plan', []],
])('an agent with %s in the mode %s needs no prompt to %j', (tools, mode, expected) => {
  const [{ abilities }] = listAuthority(agent('a', `tools: ${tools}`, `permissionMode: ${mode}`)).definitions;
  expect(abilities.filter(({ level }) => level === 'unprompted').map(({ ability }) => ability)).toEqual(
    expected,
  );
});

test.each([
  [
    '.codex/config.toml',
    'projects = {}\nnotify = ["python3", "ring.py", "--token", "a"]',
    ['command notify: python3 ring.py --token (hidden)'],
  ],
  [
    'opencode.json',
    '{"plugin": ["a", ["b", {"site": "c"}]]}',
    ['command plugin: a', 'command plugin: b', 'setting plugin.* (an unknown key)'],
  ],
])('a list under a key of %s is read as one command or as several programs', (path, text, expected) => {
  expect(entries(listAuthority({ [path]: text }))).toEqual(expected);
});

test("an OpenCode agent has what the project's rules leave it, and needs no prompt for that", () => {
  const { definitions, capabilities } = listAuthority({
    'opencode.json': '{"permission": {"bash": "deny", "web*": "ask"}}',
    '.opencode/agents/a.md': md('description: b'),
  });
  expect(capabilities.map(({ text }) => text)).toContain('every tool except bash');
  const unprompted = definitions[0].abilities.filter(({ level }) => level === 'unprompted');
  expect(unprompted.map(({ ability }) => ability)).toEqual(['write']);
});
