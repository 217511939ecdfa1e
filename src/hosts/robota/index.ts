import { marketplaceManifest, pluginManifest } from '../claude/manifests.js';
import { MARKDOWN_BUT_README } from '../file-names.js';
import type { Host, PluginFormat, Root } from '../host.js';
import { byFile, byFolder, byHeaderOr } from '../naming.js';
import { agent, skill } from './profiles.js';

const skills: Root = {
  path: 'skills',
  kind: 'skill',
  profile: skill,
  holds: /(^|\/)skill\.md$/i,
  nameOf: byHeaderOr(byFolder),
};
const nameOf = byHeaderOr(byFile);
const others: readonly Root[] = [
  {
    path: 'commands',
    kind: 'command',
    profile: skill,
    holds: MARKDOWN_BUT_README,
    nameOf,
    sharesNamesWith: 'skill',
  },
  { path: 'agents', kind: 'agent', profile: agent, holds: MARKDOWN_BUT_README, nameOf },
];

export const plugins: PluginFormat = {
  manifests: [pluginManifest, marketplaceManifest],
  roots: [skills, { ...skills, path: 'SKILL.md', lastResort: true }, ...others],
  carriers: [],
  separator: ':',
};

/** Robota reads Claude Code's folders and manifests, with profiles of its own. */
export const robota: Host<'robota'> = {
  name: 'robota',
  title: 'Robota',
  sources: ["Read: this project's specification, which defines these profiles and the loaders' layout."],
  readings: [{ profile: skill }, { profile: agent }],
  homes: ['.claude'],
  roots: [skills, ...others],
  fallbacks: [
    { holds: /(^|\/)skill\.md$/i, kind: 'skill', profile: skill },
    { holds: /(^|\/)commands\//i, kind: 'command', profile: skill },
    { holds: /(^|\/)agents\//i, kind: 'agent', profile: agent },
  ],
  plugins,
};
