import { run } from '../../core/decoders/core.js';
import { faultsOf } from '../../core/diagnostics/fault.js';
import { inJson } from '../../core/json.js';
import type { Fact } from '../fact.js';
import type { Host, PluginFormat, Root } from '../host.js';
import { inlineCommands } from '../inline-commands.js';
import { ANY_MANIFEST, CLAUDE_MANIFEST, CLAUDE_MARKETPLACE } from '../manifests.js';
import { byFile, byFolder, byHeaderOr } from '../naming.js';
import { matchOf } from '../places.js';
import type { DataReader, Reader } from '../reader.js';
import { describeRefusal, REWRITE_VALUE } from '../refusals.js';
import { anySkill, SKILL_FILE } from '../skills.js';
import { BUNDLE_MANIFEST } from './manifest.js';
import * as profiles from './profiles.js';

const skill: Reader = { profile: profiles.skill, ignoresUnknownKeys: true };
const agent: Reader = { profile: profiles.agent, ignoresUnknownKeys: true };

const manifest: DataReader = { ...ANY_MANIFEST, parts: (reading) => inlineCommands(reading, skill) };

const bundleManifest = BUNDLE_MANIFEST.reader(() => false);

const facts: readonly Fact[] = [
  {
    id: 'manifest-names-paths',
    seen: { how: 'read', version: '0.1.0', source: "this project's specification" },
    in: [manifest],
    code: 'invalid-manifest',
    effect: 'loses-file',
    when: ({ source }) =>
      faultsOf(run(bundleManifest, source.root)).map((fault) => ({
        ...matchOf(inJson(fault, 'invalid-manifest')),
        message: describeRefusal(fault, source.root),
      })),
    message: 'A bundle is refused whole if its manifest has a wrong name or path.',
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: { [CLAUDE_MANIFEST]: { skills: 'skills' } },
      good: { [CLAUDE_MANIFEST]: { skills: './skills' } },
    }),
  },
];

const MARKDOWN_BUT_README = /^(?!(.*\/)?readme\.md$).*\.md$/s;

const skills: Root = {
  path: 'skills',
  kind: 'skill',
  reader: skill,
  holds: SKILL_FILE,
  nameOf: byHeaderOr(byFolder),
};
const others: readonly Root[] = [
  {
    path: 'commands',
    kind: 'command',
    reader: skill,
    holds: MARKDOWN_BUT_README,
    nameOf: byHeaderOr(byFile),
  },
  { path: 'agents', kind: 'agent', reader: agent, holds: MARKDOWN_BUT_README, nameOf: byHeaderOr(byFile) },
];

export const plugins: PluginFormat = {
  manifests: [
    { path: CLAUDE_MANIFEST, kind: 'plugin', reader: manifest, isOwn: true },
    { path: CLAUDE_MARKETPLACE, kind: 'marketplace', reader: ANY_MANIFEST, isOwn: true },
  ],
  roots: [skills, { ...skills, path: 'SKILL.md', holds: undefined, lastResort: true }, ...others],
  replaces: ['command', 'agent'],
  separator: ':',
};

/** Robota reads Claude Code's folders and manifests, with profiles of its own. */
export const robota: Host<'robota'> = {
  name: 'robota',
  title: 'Robota',
  sources: ["Read: this project's specification, which defines these profiles and the loaders' layout."],
  facts,
  readers: [skill, agent],
  folders: ['.claude', '.robota'],
  roots: [
    ...[skills, ...others].map((root) => ({ ...root, path: `.claude/${root.path}` })),
    // Its loaders take any folder of skills, and this is a usual one.
    { ...skills, path: '.agents/skills' },
  ],
  fallbacks: [
    anySkill(skill),
    { holds: /(^|\/)commands\//, kind: 'command', reader: skill },
    { holds: /(^|\/)agents\//, kind: 'agent', reader: agent },
  ],
  plugins,
};
