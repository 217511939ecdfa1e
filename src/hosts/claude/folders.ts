import { CAPITAL_SUFFIX } from '../file-names.js';
import type { Carrier, Naming, PluginFormat, Root } from '../host.js';
import { byFolder, byHeader, byHeaderOr, byPath } from '../naming.js';
import { marketplaceManifest, pluginManifest } from './manifests.js';
import { claudeAgent, claudePluginAgent, claudeSkill } from './profiles.js';

/** `a/x.md` is `a:x`, and `k/SKILL.md` is `k`. */
const commandName: Naming = (file) => byPath(':')(file)?.replace(/:SKILL$/, '');

const pluginAgentName: Naming = (file) => {
  const byFile = byPath(':')(file);
  return file.declared === undefined ? byFile : byFile?.replace(/[^:]*$/, '').concat(file.declared);
};

const SKILL_IN_CAPITALS = 'On Linux, only a file named SKILL.md, in just these capitals, is loaded.';

/** Outside a root, only its place shows that a `skill.md` is no page about skills. */
export const MISNAMED_SKILL = {
  when: /(^|\/)skills\/[^/]+\/(?!SKILL\.md$)[^/]*$/,
  because: SKILL_IN_CAPITALS,
};

const skills: Root = {
  path: 'skills',
  kind: 'skill',
  profile: claudeSkill,
  holds: /(^|\/)skill\.md$/i,
  skips: [
    {
      when: /^(?!(.*\/)?SKILL\.md$)/s,
      because: SKILL_IN_CAPITALS,
    },
    { when: /\/.*\//s, because: 'A skill is loaded only from a folder directly in the folder of skills.' },
  ],
  nameOf: byFolder,
};

const OUTSIDE_A_FOLDER = {
  when: /^[^/]*$/,
  because: 'A skill is a folder with a SKILL.md in it. Move this file into one.',
};

/** A path that a manifest names may be one skill's own folder, but this root may not. */
const homeSkills: Root = { ...skills, skips: [OUTSIDE_A_FOLDER, ...(skills.skips ?? [])] };

const looseSkills: Root = {
  ...skills,
  holds: /^(?!(skill|readme)\.md$)[^/]*\.md$/i,
  skips: [OUTSIDE_A_FOLDER],
  optional: true,
};

const commands: Root = {
  path: 'commands',
  kind: 'command',
  profile: claudeSkill,
  holds: /\.md$/i,
  skips: [CAPITAL_SUFFIX],
  nameOf: commandName,
  sharesNamesWith: 'skill',
};

const agents: Root = {
  path: 'agents',
  kind: 'agent',
  profile: claudeAgent,
  holds: /\.md$/i,
  skips: [CAPITAL_SUFFIX],
  optional: true,
  nameOf: byHeader,
};

export const roots: readonly Root[] = [homeSkills, looseSkills, commands, agents];

const STARTERS: readonly Carrier[] = [
  { path: 'hooks/hooks.json', does: 'runs hooks' },
  { path: '.lsp.json', does: 'starts language servers' },
  { path: 'monitors/monitors.json', does: 'runs commands in the background' },
];

export const carriers: readonly Carrier[] = [
  // A plugin needs no manifest, and its marketplace may lie in another repository.
  ...STARTERS.map(({ path, does }) => ({
    path: `**/${path}`,
    does,
    beside: ['skills', 'commands', 'agents'],
  })),
  { path: '**/.claude/settings{,.local}.json', does: 'sets permissions, hooks and plugins' },
  { path: '**/.mcp.json', does: 'starts servers' },
];

export const runKeys: readonly string[] = [
  ...['hooks', 'mcpServers', 'lspServers', 'monitors', 'workflows', 'outputStyles'],
  ...['command', 'args', 'env', 'cwd'],
  ...['apiKeyHelper', 'headersHelper', 'otelHeadersHelper', 'awsAuthRefresh', 'awsCredentialExport'],
];

const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'bun.lock',
  'bun.lockb',
  'yarn.lock',
  'pnpm-lock.yaml',
];

// A lock file repeats its package's version under the empty key.
const PACKAGES = {
  does: 'installs dependencies',
  descriptive: ['version', 'description', 'keywords', 'author', 'license', 'homepage', 'packages..version'],
};

const pluginSkills: Root = { ...skills, nameOf: byHeaderOr(byFolder) };

export const plugins: PluginFormat = {
  manifests: [pluginManifest, marketplaceManifest],
  roots: [
    pluginSkills,
    { ...pluginSkills, path: 'SKILL.md', lastResort: true },
    commands,
    { ...agents, profile: claudePluginAgent, optional: false, nameOf: pluginAgentName },
  ],
  carriers: [
    ...STARTERS,
    { path: '.mcp.json', does: 'starts servers' },
    { path: 'bin', does: "joins the shell's PATH" },
    { path: 'settings.json', does: 'can set the main agent' },
    { path: 'workflows', does: 'drives subagents' },
    { path: 'output-styles', does: 'changes the system prompt' },
    { path: 'package.json', beside: LOCK_FILES, ...PACKAGES },
    ...LOCK_FILES.map((path) => ({ path, beside: ['package.json'], ...PACKAGES })),
  ],
  separator: ':',
};
