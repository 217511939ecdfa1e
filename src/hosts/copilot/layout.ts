import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, DETAILS, manifests } from '../manifests.js';
import { byFile, byHeaderOr, type Naming } from '../naming.js';
import { ruleFiles, wrongEndings } from '../rule-files.js';
import { anySkill, looseSkills, overriddenFrom, skillRoots } from '../skills.js';
import { ANY_FILE, unread, unreadMarketplace } from '../unread.js';
import { agentFacts } from './facts/agents.js';
import { hookFacts } from './facts/hooks.js';
import { instructionFacts } from './facts/instructions.js';
import { serverFacts } from './facts/servers.js';
import { skillFacts } from './facts/skills.js';
import generated from './generated.json' with { type: 'json' };
import { agent, claudeRule, instructions, prompt, skill, strictInstructions } from './readers.js';
import * as JSON_FILES from './settings.js';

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
    ruleFiles(`${folder}/instructions`, /\.instructions\.md$/, instructions),
    wrongEndings(`${folder}/instructions`, /(?<!\.instructions)\.md$|\.mdc$/, '.instructions.md'),
    { path: `${folder}/hooks`, kind: 'hooks', reader: JSON_FILES.hooksFile, holds: /\.json$/ },
  ];
}

function settingsIn(folder: string, reader: Root['reader']): Root[] {
  return ['settings.json', 'settings.local.json'].map((name) => ({
    path: `${folder}/${name}`,
    kind: 'settings',
    reader,
  }));
}

function servers(path: string, reader: Root['reader'] = JSON_FILES.servers): Root {
  return { path, kind: 'servers', reader };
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
    'Run: Copilot CLI 1.0.102, offline against a mock, on 2026-12-31.',
    'Run: the header parser of VS Code 1.148 (2026-12-01).',
    'Read: its validator (2026-09-01) and its loader of skills.',
    "Read: VS Code's reference of custom agents (2026-11-11), and GitHub's (undated).",
    "Unconfirmed: the parser of Copilot's cloud agent.",
  ],
  facts: [...skillFacts, ...agentFacts, ...instructionFacts, ...hookFacts, ...serverFacts],
  readers: [agent, prompt, strictInstructions, skill],
  folders: ['.copilot'],
  signs: ['.github/copilot-instructions.md', '.github/mcp.json', '.github/lsp.json'],
  roots: [
    ...['.github', '.copilot'].flatMap(ownRoots),
    ...overriddenFrom(['.github/skills'], skillRoots(skill, ['.agents/skills', '.claude/skills'])),
    ...looseSkills(skill, '.github/skills'),
    commands,
    { ...agents, path: '.claude/agents', overriddenBy: ownAgentsLike },
    ruleFiles('.claude/rules', /\.md$/, claudeRule),
    ...settingsIn('.claude', JSON_FILES.claudeSettings),
    ...settingsIn('.github/copilot', JSON_FILES.settings),
    unread('.github/copilot', 'may configure Copilot', /^(?!settings(\.local)?\.json$).*\.json$/),
    { path: '.github/hooks.json', kind: 'hooks', reader: JSON_FILES.misplacedHooks },
    servers('.github/mcp.json'),
    servers('.copilot/mcp-config.json', JSON_FILES.userServers),
    { ...servers('.mcp.json'), isOwn: false },
    servers('.vscode/mcp.json', JSON_FILES.editorServers),
    servers('.github/lsp.json', JSON_FILES.languageServers),
    unread('.github/extensions', 'is code that Copilot CLI runs', ANY_FILE, { isProgram: true }),
    ...['.github/plugin/marketplace.json', '.plugin/marketplace.json'].map(unreadMarketplace),
    {
      ...unread('plugin.json', 'may be the manifest of a plugin', undefined, {
        keep: (key, path) => path.length > 0 || !Object.hasOwn(DETAILS, key),
      }),
      beside: ['skills', 'agents', 'commands'],
    },
  ],
  builtInAgents: generated.names.agents,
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
      { path: 'hooks.json', kind: 'hooks', reader: JSON_FILES.pluginHooks },
      { path: 'hooks/hooks.json', kind: 'hooks', reader: JSON_FILES.pluginHooks },
      servers('.mcp.json'),
    ],
    replaces: [],
    separator: ':',
  },
  tools: {
    shell: ['execute', 'Bash', 'PowerShell', 'shell', 'runCommands', 'runInTerminal', 'terminalCommand'],
    edit: ['edit', 'Write', 'MultiEdit', 'NotebookEdit', 'editFiles', 'createFile', 'create'],
    network: ['web', 'fetch', 'web_fetch', 'web_search', 'WebFetch', 'WebSearch'],
  },
};
