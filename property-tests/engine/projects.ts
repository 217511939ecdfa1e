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
          deny: but.filter((item) => item === 'Read(.env)'),
          ask: but.filter((item) => item === 'WebFetch'),
        },
        hooks: {
          ...hooksOf(
            'SessionEnd',
            given.filter((item) => item === 'notify'),
          ),
          ...hooksOf(
            'PreToolUse',
            but.filter((item) => item === 'guard'),
          ),
        },
        ...(but.includes('no sandbox') && { sandbox: { allowUnsandboxedCommands: false } }),
      }),
    // A new guard is also a new program, so adding one is no pure narrowing.
    neverWithdrawn: 'guard',
  },
  { path: 'app/.mcp.json', gives: ['s', 't'], write: (names) => json({ mcpServers: serversOf(names) }) },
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
