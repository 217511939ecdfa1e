// The headers of Cursor's rule files are not read: most of them are not YAML, and they neither grant nor restrict.
import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, manifests } from '../manifests.js';
import { byFile, byHeaderOr } from '../naming.js';
import { wrongEndings } from '../rule-files.js';
import { anySkill, deeperThan, IN_DOT_FOLDER, looseSkills, skillRoots } from '../skills.js';
import { unreadMarketplace } from '../unread.js';
import { facts } from './facts.js';
import { agent, pluginAgent, skill } from './readers.js';
import { claudeSettings, hooksFile, servers } from './settings.js';

const agents: Root = {
  path: '.cursor/agents',
  kind: 'agent',
  reader: agent,
  holds: /\.(mdc?|markdown)$/,
  nameOf: byHeaderOr(byFile),
};

/** It tells skills apart by their folders' paths, whatever their headers say. */
function skillsIn(...paths: readonly string[]): Root[] {
  return skillRoots(skill, paths, IN_DOT_FOLDER, deeperThan(10)).map((root) => ({
    ...root,
    nameOf: ({ path, below }) =>
      below.includes('/') ? below.slice(0, below.lastIndexOf('/')) : path.split('/').at(-2),
  }));
}

export const cursor: Host<'cursor'> = {
  name: 'cursor',
  title: 'Cursor',
  version: 'SDK 1.5.3',
  sources: [
    'Read and run: the header reader of agents in @cursor/sdk 1.5.3, on 2026-12-26.',
    'Read: its loaders of agents, skills, plugins and hooks, on 2026-12-31.',
    'Unconfirmed: that the editor reads alike, and that an agent is held to its tools.',
  ],
  facts,
  readers: [agent, skill],
  folders: ['.cursor'],
  roots: [
    agents,
    {
      ...agents,
      path: '.claude/agents',
      optional: true,
      overriddenBy: (below) => [`.cursor/agents/${below}`],
    },
    ...skillsIn('.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'),
    ...looseSkills(skill, '.cursor/skills'),
    wrongEndings('.cursor/rules', /\.(md|markdown)$/, '.mdc'),
    { path: '.cursor/hooks.json', kind: 'hooks', reader: hooksFile },
    { path: '.cursor/mcp.json', kind: 'servers', reader: servers },
    { path: '.claude/settings.json', kind: 'settings', reader: claudeSettings },
    { path: '.claude/settings.local.json', kind: 'settings', reader: claudeSettings },
    unreadMarketplace('.cursor-plugin/marketplace.json'),
  ],
  editorKeys: ['cursor'],
  inWorkflows: { actions: [], programs: ['cursor-agent', 'cursor.com/install', '@cursor/sdk'] },
  fallbacks: [anySkill(skill)],
  plugins: {
    manifests: manifests(['.cursor-plugin/plugin.json'], [CLAUDE_MANIFEST, 'plugin.json']),
    roots: [
      ...skillsIn('skills'),
      { ...agents, path: 'agents', reader: pluginAgent, optional: true },
      { path: 'hooks/hooks.json', kind: 'hooks', reader: hooksFile },
      { path: 'mcp.json', kind: 'servers', reader: servers },
      { path: '.mcp.json', kind: 'servers', reader: servers },
    ],
    replaces: [],
  },
};
