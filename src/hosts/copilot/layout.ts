import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, DETAILS, manifests } from '../manifests.js';
import { byFile, byHeaderOr, type Naming } from '../naming.js';
import { anySkill, looseSkills, overriddenFrom, skillRoots } from '../skills.js';
import { ANY_FILE, unread, unreadMarketplace } from '../unread.js';
import { agent, instructions, prompt, skill } from './readers.js';

const nameOf: Naming = byHeaderOr((file) => byFile(file)?.replace(/\.(agent|chatmode|prompt)$/i, ''));

/** VS Code takes every file at the top but a README. Copilot CLI also takes any other that has a header. */
function agentRoots(path: string): Root[] {
  const root = { path, kind: 'agent', reader: agent, nameOf } as const;
  return [
    { ...root, holds: /^(?!readme\.md$)[^/]*\.md$|\.agent\.md$/ },
    { ...root, holds: /^(readme|.*\/.*(?<!\.agent))\.md$/s, optional: true },
  ];
}

function ownRoots(folder: string): Root[] {
  return [
    ...agentRoots(`${folder}/agents`),
    ...skillRoots(skill, [`${folder}/skills`]),
    { path: `${folder}/chatmodes`, kind: 'agent', reader: agent, holds: /\.chatmode\.md$/, nameOf },
    { path: `${folder}/prompts`, kind: 'prompt', reader: prompt, holds: /\.prompt\.md$/, nameOf },
    // Instructions are attached by path, and all of them apply, so their names cannot clash.
    {
      path: `${folder}/instructions`,
      kind: 'instructions',
      reader: instructions,
      holds: /\.instructions\.md$/,
      nameOf: ({ below }) => below,
    },
    unread(`${folder}/hooks`, 'runs hooks', /\.json$/),
    unread(`${folder}/copilot`, 'sets hooks and plugins', /\.json$/),
    unread(`${folder}/mcp.json`, 'starts servers'),
  ];
}

const commands: Root = {
  path: '.claude/commands',
  kind: 'command',
  reader: skill,
  holds: /^[^/]*\.md$/,
  nameOf: byFile,
  optional: true,
};

const agents: Root = { path: 'agents', kind: 'agent', reader: agent, holds: /\.md$/, nameOf, optional: true };

/** Copilot CLI tells agents apart by their files' names, whatever their headers say. */
function ownAgentsLike(below: string): string[] {
  const stem = below.replace(/(\.agent)?\.md$/, '');
  return [`.github/agents/${stem}.agent.md`, `.github/agents/${stem}.md`];
}

export const copilot: Host<'copilot'> = {
  name: 'copilot',
  title: 'GitHub Copilot',
  version: 'CLI 1.0.102, VS Code 1.148',
  sources: [
    'Run: Copilot CLI 1.0.102, offline against a mock, on 2026-12-29.',
    'Run: the header parser of VS Code 1.148 (2026-12-01).',
    'Read: its validator (2026-09-01) and its loader of skills.',
    "Read: VS Code's reference of custom agents (2026-11-11), and GitHub's (undated).",
    "Unconfirmed: the parser of Copilot's cloud agent.",
  ],
  facts: [],
  readers: [agent, prompt, instructions, skill],
  folders: ['.copilot'],
  signs: ['.github/copilot-instructions.md', '.github/mcp.json', '.github/lsp.json'],
  roots: [
    ...['.github', '.copilot'].flatMap(ownRoots),
    ...overriddenFrom(['.github/skills'], skillRoots(skill, ['.agents/skills', '.claude/skills'])),
    ...looseSkills(skill, '.github/skills'),
    commands,
    { ...agents, path: '.claude/agents', overriddenBy: ownAgentsLike },
    ...['settings.json', 'settings.local.json'].map((name) => unread(`.claude/${name}`, 'runs hooks')),
    unread('.github/lsp.json', 'starts language servers'),
    unread('.github/extensions', 'is code that Copilot CLI runs', ANY_FILE, { isProgram: true }),
    ...['.github/plugin/marketplace.json', '.plugin/marketplace.json'].map(unreadMarketplace),
    { ...unread('.mcp.json', 'starts servers'), isOwn: false },
    {
      ...unread('plugin.json', 'may be the manifest of a plugin', undefined, {
        keep: (key, path) => path.length > 0 || !Object.hasOwn(DETAILS, key),
      }),
      beside: ['skills', 'agents', 'commands'],
    },
    unread('.vscode/mcp.json', 'starts servers', undefined, { format: 'jsonc' }),
  ],
  builtInAgents: ['code-review', 'explore', 'general-purpose', 'research', 'task'],
  editorKeys: ['chat', 'github.copilot', 'mcp'],
  skillLocations: { file: '.vscode/settings.json', key: 'chat.agentSkillsLocations' },
  inWorkflows: {
    // The workflow with this job prepares the machine of the cloud agent.
    actions: ['github/gh-aw', 'githubnext/gh-aw', 'copilot-setup-steps'],
    programs: ['copilot', '@github/copilot', '@github/copilot-sdk'],
  },
  fallbacks: [
    { holds: /\.(agent|chatmode)\.md$/, kind: 'agent', reader: agent, auto: true },
    { holds: /\.prompt\.md$/, kind: 'prompt', reader: prompt, auto: true },
    { holds: /\.instructions\.md$/, kind: 'instructions', reader: instructions, auto: true },
    anySkill(skill),
  ],
  plugins: {
    manifests: manifests(
      ['.plugin/plugin.json', '.github/plugin/plugin.json'],
      ['plugin.json', CLAUDE_MANIFEST],
    ),
    roots: [
      ...skillRoots(skill, ['skills']),
      { ...commands, path: 'commands' },
      agents,
      { ...unread('hooks.json', 'runs hooks'), declaredAs: 'hooks' },
      unread('hooks/hooks.json', 'runs hooks'),
      { ...unread('.mcp.json', 'starts servers'), declaredAs: 'servers' },
    ],
    replaces: [],
    separator: ':',
  },
  tools: {
    shell: ['execute', 'Bash', 'PowerShell', 'shell', 'runCommands', 'runInTerminal', 'terminalCommand'],
    edit: ['edit', 'Write', 'MultiEdit', 'NotebookEdit', 'editFiles', 'createFile', 'create'],
  },
};
