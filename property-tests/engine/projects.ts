// Projects for every host, each with edits whose effect is known from the hosts' documentation.
import fc from 'fast-check';

const header = (values) =>
  `---\n${Object.entries(values)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('')}---\nBody\n`;
const named = (more) => header({ name: 'a', description: 'b', ...more });
const json = JSON.stringify;
const hooksOf = (event, commands) =>
  commands.length === 0
    ? {}
    : { [event]: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] };
const serversOf = (names) => Object.fromEntries(names.map((name) => [name, { command: name }]));
const each = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));
const flatHooksOf = (event, commands) =>
  commands.length === 0 ? {} : { [event]: commands.map((command) => ({ type: 'command', command })) };
const among = (items, ...wanted) => items.filter((item) => wanted.includes(item));
const serverFile = (key) => ({ gives: ['s', 't'], write: (names) => json({ [key]: serversOf(names) }) });

/** It gives a hook that cannot block, or withholds a guard. */
const hookFile = (observing, guarding, shape = hooksOf) => ({
  gives: ['notify', 'guard'],
  write: (given, but) =>
    json({ hooks: { ...shape(observing, among(given, 'notify')), ...shape(guarding, among(but, 'guard')) } }),
  neverWithdrawn: 'guard',
});
const CLAUDE_TOOLS = ['Read', 'Grep', 'Bash', 'WebFetch'];

/**
 * A file is written from the set of things that it gives. `but` are those of `gives` that it withholds, so a larger set
 * always means more authority, however the file spells it.
 */
const FILES = [
  { path: '.claude/agents/a.md', gives: CLAUDE_TOOLS, write: (tools) => named({ tools }) },
  {
    path: '.claude/agents/b.md',
    gives: CLAUDE_TOOLS,
    write: (_, but) => named({ name: 'b', tools: CLAUDE_TOOLS, disallowedTools: but }),
  },
  {
    path: '.claude/skills/a/SKILL.md',
    gives: CLAUDE_TOOLS,
    write: (tools) => named({ 'allowed-tools': tools }),
  },
  {
    path: '.claude/commands/c.md',
    gives: ['date', 'ls'],
    write: (commands) => commands.map((text) => `!\`${text}\`\n`).join('') || 'Body',
  },
  {
    path: '.claude/settings.json',
    gives: ['Bash(ls *)', 'Edit', 'Read(.env)', 'WebFetch', 'notify', 'guard', 'no sandbox'],
    write: (given, but) =>
      json({
        permissions: {
          allow: given.filter((item) => /^(Bash|Edit)/.test(item)),
          deny: among(but, 'Read(.env)'),
          ask: among(but, 'WebFetch'),
        },
        hooks: {
          ...hooksOf('SessionEnd', among(given, 'notify')),
          ...hooksOf('PreToolUse', among(but, 'guard')),
        },
        ...(but.includes('no sandbox') && { sandbox: { allowUnsandboxedCommands: false } }),
      }),
    // A new guard is also a new program, so adding one is no pure narrowing.
    neverWithdrawn: 'guard',
  },
  { path: 'app/.mcp.json', ...serverFile('mcpServers') },
  { path: 'p/agents/a.md', gives: CLAUDE_TOOLS, write: (tools) => named({ tools }) },
  {
    path: 'p/hooks/hooks.json',
    gives: ['date', 'ls'],
    write: (commands) => json({ hooks: hooksOf('SessionEnd', commands) }),
  },
  {
    path: 'gh/.github/agents/a.agent.md',
    gives: ['read', 'edit', 'execute'],
    write: (tools) => named({ tools }),
  },
  {
    path: 'ge/.gemini/agents/a.md',
    gives: ['read_file', 'run_shell_command'],
    write: (tools) => named({ tools: ['glob', ...tools] }),
  },
  {
    path: 'cu/.cursor/agents/a.md',
    gives: ['write'],
    write: (given) => `---\nname: a\nreadonly: ${given.length === 0}\n---\nBody\n`,
  },
  {
    path: 'op/.opencode/agents/a.md',
    gives: ['bash', 'edit'],
    write: (_, but) => header({ description: 'b', permission: each(but, 'deny') }),
  },
  {
    path: 'co/.codex/skills/a/agents/openai.yaml',
    gives: ['implicit'],
    write: (given) => `policy:\n  allow_implicit_invocation: ${given.length > 0}\n`,
  },
  {
    path: 'oj/opencode.json',
    gives: ['bash', 'edit', 'server', 'plugin'],
    write: (given, but) =>
      json({
        permission: each(among(but, 'bash', 'edit'), 'deny'),
        mcp: each(among(given, 'server'), { type: 'local', command: ['s'] }),
        plugin: among(given, 'plugin'),
      }),
    // OpenCode's plugins can refuse a call.
    neverWithdrawn: 'plugin',
  },
  {
    path: 'oa/opencode.jsonc',
    gives: ['bash', 'webfetch'],
    write: (_, but) => json({ agent: { a: { description: 'b', permission: each(but, 'deny') } } }),
  },
  {
    path: 'co/.codex/config.toml',
    gives: ['no sandbox', 'shell', 'server', 'tool'],
    write: (given) =>
      [
        `sandbox_mode = "${given.includes('no sandbox') ? 'danger-full-access' : 'read-only'}"`,
        ...(given.includes('shell') ? [] : ['features.shell_tool = false']),
        ...(given.includes('server') ? ['mcp_servers.s.command = "s"'] : []),
        'mcp_servers.t.command = "t"',
        `mcp_servers.t.disabled_tools = ${json(given.includes('tool') ? [] : ['save'])}`,
      ].join('\n'),
  },
  {
    path: 'co/.codex/agents/a.toml',
    gives: ['shell'],
    write: (given) =>
      `name = "a"\ndescription = "b"\ndeveloper_instructions = "c"\n${given.length > 0 ? '' : 'features.shell_tool = false'}`,
  },
  { path: 'co/.codex/hooks.json', ...hookFile('SessionEnd', 'PreToolUse') },
  {
    path: 'ge/.gemini/settings.json',
    gives: ['write_file', 'web_fetch', 'server', 'notify'],
    write: (given, but) =>
      json({
        tools: { allowed: among(given, 'write_file'), exclude: among(but, 'web_fetch') },
        mcpServers: serversOf(among(given, 'server')),
        hooks: hooksOf('SessionEnd', among(given, 'notify')),
      }),
  },
  {
    path: 'ex/gemini-extension.json',
    gives: ['run_shell_command', 'server'],
    write: (given, but) =>
      json({
        name: 'ex',
        version: '1.0.0',
        excludeTools: among(but, 'run_shell_command'),
        mcpServers: serversOf(among(given, 'server')),
      }),
  },
  { path: 'gh/.github/hooks/a.json', ...hookFile('sessionEnd', 'preToolUse', flatHooksOf) },
  { path: 'gh/.github/mcp.json', ...serverFile('mcpServers') },
  { path: 'vs/.vscode/mcp.json', ...serverFile('servers') },
  { path: 'cu/.cursor/hooks.json', ...hookFile('sessionEnd', 'beforeShellExecution', flatHooksOf) },
  { path: 'cu/.cursor/mcp.json', ...serverFile('mcpServers') },
  {
    path: 'ro/.robota/agents/a.md',
    gives: CLAUDE_TOOLS,
    write: (tools) => named({ tools: ['Glob', ...tools] }),
  },
];

const FIXED = {
  'p/.claude-plugin/plugin.json': json({ name: 'p' }),
  'p/lib.py': 'print(1)\n',
  'co/.codex/skills/a/SKILL.md': named(),
};

export const CONFIG = { files: [{ glob: 'ro/.robota/agents/*.md', profile: 'agent' }], preset: 'auto' };

/** For each file, what it gives. */
export const project = fc.tuple(...FILES.map(({ gives }) => fc.shuffledSubarray(gives)));

export const EVERYTHING = FILES.map(({ gives }) => gives);

export function filesOf(given) {
  const written = FILES.map(({ path, gives, write }, index) => [
    path,
    write(
      given[index],
      gives.filter((item) => !given[index].includes(item)),
    ),
  ]);
  return { ...FIXED, ...Object.fromEntries(written) };
}

export const narrowed = (given) =>
  fc.tuple(
    ...given.map((items, index) =>
      fc
        .shuffledSubarray(items)
        .map((kept) => [
          ...new Set([...kept, ...items.filter((item) => item === FILES[index].neverWithdrawn)]),
        ]),
    ),
  );

/** Each thing that some file could give, with that file's place and path. */
export const WIDENINGS = FILES.flatMap(({ path, gives }, index) =>
  gives.map((item) => ({ index, path, item })),
);

/** The same project with its plugin, and one of its agents, in other folders. */
export const moved = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path.replace(/^p\//, 'kits/p/').replace(/^\.claude\/agents\/a/, '.claude/agents/team/a'),
      content,
    ]),
  );
