import type { Host, PluginFormat, Root, Skip } from '../host.js';
import { CLAUDE_MANIFEST, CLAUDE_MARKETPLACE } from '../manifests.js';
import { byFolder, byHeader, byHeaderOr, byPath, type Naming } from '../naming.js';
import { CAPITAL_SUFFIX, deeperThan, OUTSIDE_A_FOLDER, SKILL_FILE, SKILL_IN_CAPITALS } from '../skills.js';
import { ANY_FILE, PACKAGE_FILE, unread } from '../unread.js';
import { agent, BUILT_IN_AGENTS, pluginAgent, skill } from './definitions.js';
import { facts } from './facts.js';
import { USER_FOLDER } from './home.js';
import { hooksFile } from './hooks-file.js';
import { languageServers, manifest, monitors } from './manifest.js';
import { marketplace } from './marketplace.js';
import { ruleRoots } from './rule-files.js';
import { servers } from './servers.js';
import { pluginSettings, settings } from './settings.js';

/** `a/x.md` is `a:x`, and `k/SKILL.md` is `k`. */
const commandName: Naming = (file) => byPath(':')(file)?.replace(/:SKILL$/, '');

const pluginAgentName: Naming = (file) => {
  const byFile = byPath(':')(file);
  return file.declared === undefined ? byFile : byFile?.replace(/[^:]*$/, '').concat(file.declared);
};

const skills: Root = {
  path: 'skills',
  kind: 'skill',
  reader: skill,
  holds: SKILL_FILE,
  skips: [SKILL_IN_CAPITALS, deeperThan(1)],
  nameOf: byFolder,
};
const commands: Root = {
  path: 'commands',
  kind: 'command',
  reader: skill,
  holds: /\.md$/,
  skips: [CAPITAL_SUFFIX],
  nameOf: commandName,
};
const agents: Root = {
  path: 'agents',
  kind: 'agent',
  reader: agent,
  holds: /\.md$/,
  skips: [CAPITAL_SUFFIX],
  optional: true,
  nameOf: byHeader,
};

/** Where people put hooks that Claude Code never looks at. */
function strayHooks(path: string, hint: string): Root {
  const skip: Skip = {
    when: /^/,
    message: 'Claude Code does not read hooks from this file, so they never run.',
    hint,
  };
  return { ...unread(path, 'holds hooks'), skips: [skip] };
}

const ownRoots: readonly Root[] = [
  { ...skills, skips: [OUTSIDE_A_FOLDER, ...(skills.skips ?? [])] },
  { ...skills, holds: /^(?!(skill|readme)\.md$)[^/]*\.md$/, skips: [OUTSIDE_A_FOLDER], optional: true },
  commands,
  agents,
  ...['settings.json', 'settings.local.json'].map(
    (path): Root => ({ path, kind: 'settings', reader: settings }),
  ),
  unread('workflows', 'drives subagents', /\.[cm]?[jt]s$/),
  ...['hooks.json', 'hooks/hooks.json'].map((path) =>
    strayHooks(path, 'Move them under "hooks" in .claude/settings.json.'),
  ),
];

const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'bun.lock',
  'bun.lockb',
  'yarn.lock',
  'pnpm-lock.yaml',
];

const pluginSkills: Root = { ...skills, nameOf: byHeaderOr(byFolder) };

const pluginAgents: Root = { ...agents, reader: pluginAgent, optional: false, nameOf: pluginAgentName };

/** People put a plugin's folders beside its manifest, where Claude Code does not look for them. */
function besideManifest(root: Root): Root {
  const skip: Skip = {
    when: /^/,
    message: 'Claude Code does not load this file, because it lies inside .claude-plugin.',
    hint: `Move the folder "${root.path}" up, beside .claude-plugin.`,
  };
  return { ...root, path: `.claude-plugin/${root.path}`, skips: [skip] };
}

const plugins: PluginFormat = {
  manifests: [
    { path: CLAUDE_MANIFEST, kind: 'plugin', reader: manifest, isOwn: true },
    { path: CLAUDE_MARKETPLACE, kind: 'marketplace', reader: marketplace, isOwn: true },
  ],
  roots: [
    pluginSkills,
    { ...pluginSkills, path: 'SKILL.md', holds: undefined, lastResort: true },
    commands,
    pluginAgents,
    { path: 'hooks/hooks.json', kind: 'hooks', reader: hooksFile },
    { path: '.mcp.json', kind: 'servers', reader: servers },
    { path: '.lsp.json', kind: 'language-servers', reader: languageServers },
    { path: 'monitors/monitors.json', kind: 'monitors', reader: monitors },
    { path: 'settings.json', kind: 'settings', reader: pluginSettings },
    // As the first of its kind, it also stands for the workflows and styles that a manifest names.
    unread('workflows', 'drives subagents, starts programs or changes the system prompt', ANY_FILE),
    unread('bin', "joins the shell's PATH", ANY_FILE, { isProgram: true }),
    unread('output-styles', 'changes the system prompt', ANY_FILE),
    { path: 'package.json', kind: 'unread', reader: PACKAGE_FILE, beside: LOCK_FILES },
    ...LOCK_FILES.map(
      (path): Root => ({ path, kind: 'unread', reader: PACKAGE_FILE, beside: ['package.json'] }),
    ),
    ...['hooks.json', '.claude-plugin/hooks.json', '.claude-plugin/hooks/hooks.json'].map((path) =>
      strayHooks(path, "Move it to hooks/hooks.json in the plugin's folder."),
    ),
    ...[pluginSkills, commands, pluginAgents].map(besideManifest),
  ],
  replaces: ['command', 'agent'],
  separator: ':',
  signs: ['hooks/hooks.json', '.lsp.json', 'monitors/monitors.json'],
};

/** Outside a root, only its place shows that a `skill.md` is no page about skills. */
const MISNAMED_SKILL: Skip = { ...SKILL_IN_CAPITALS, when: /(^|\/)skills\/[^/]+\/(?!SKILL\.md$)[^/]*$/ };

export const claude: Host<'claude'> = {
  name: 'claude',
  title: 'Claude Code',
  version: '2.1.358',
  sources: [
    'Read: its documentation and changelog of 2026-08-22 (2.1.240).',
    'Read: the type declarations of 2.1.358 (2026-12-24).',
    'Run: 2.1.358, offline against a mock, on 2026-12-31.',
  ],
  facts,
  readers: [skill, agent, pluginAgent],
  folders: ['.claude'],
  builtInAgents: BUILT_IN_AGENTS,
  roots: [
    ...ownRoots.map((root) => ({ ...root, path: `.claude/${root.path}` })),
    ...ruleRoots,
    { path: '.mcp.json', kind: 'servers', reader: servers },
  ],
  userFolder: USER_FOLDER,
  editorKeys: ['claudeCode', 'claude-code'],
  inWorkflows: {
    actions: [
      'anthropics/claude-code-action',
      'anthropics/claude-code-base-action',
      'anthropics/claude-code-security-review',
    ],
    programs: ['claude', '@anthropic-ai/claude-code', '@anthropic-ai/claude-agent-sdk'],
  },
  fallbacks: [
    { holds: SKILL_FILE, kind: 'skill', reader: skill, skips: [MISNAMED_SKILL], auto: true },
    { holds: /(^|\/)commands\//, kind: 'command', reader: skill },
    { holds: /(^|\/)agents\//, kind: 'agent', reader: agent, optional: true },
  ],
  plugins,
  tools: {
    shell: ['Bash', 'PowerShell'],
    edit: ['Write', 'Edit', 'NotebookEdit'],
    network: ['WebFetch', 'WebSearch'],
  },
  modes: { bypassPermissions: ['shell', 'edit', 'network'], acceptEdits: ['edit'] },
};
