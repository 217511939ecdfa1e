import type { Host, Root, Skip } from '../host.js';
import { CLAUDE_MANIFEST, manifests } from '../manifests.js';
import { byHeader, byPath } from '../naming.js';
import { anySkill, deeperThan, IN_DOT_FOLDER, looseSkills, skillRoots } from '../skills.js';
import { unread } from '../unread.js';
import { facts } from './facts.js';
import { hooksFile } from './hooks.js';
import { manifest, servers } from './plugin.js';
import { command, skill } from './readers.js';
import { agent, config } from './settings.js';
import { sidecar } from './sidecar.js';

/** A sidecar counts wherever a skill of Codex can lie. */
const SIDECAR = /(^|\/)agents\/openai\.ya?ml$/;

function withSidecars(skills: Root): Root[] {
  const wrongEnding = {
    when: /\.yml$/,
    message: 'Codex reads only agents/openai.yaml, so nothing in this file applies.',
    hint: 'Rename it.',
    isCertain: true,
  };
  return [
    skills,
    {
      path: skills.path,
      kind: 'sidecar',
      reader: sidecar,
      holds: SIDECAR,
      skips: [wrongEnding],
      isOwn: true,
    },
  ];
}

const CAPITAL_SUFFIX: Skip = {
  when: /^(?!.*\.toml$)/s,
  message: 'This file is not loaded, because its name does not end in a lower-case .toml.',
  hint: 'Rename it.',
  isCertain: true,
};

const IN_HOOKS_FOLDER: Skip = {
  when: /^/,
  message: "None of these hooks runs, because Codex looks for a project's hooks in .codex/hooks.json.",
  hint: 'Move the file up.',
  isCertain: true,
};

const SKIPS = [IN_DOT_FOLDER, deeperThan(6)];

export const codex: Host<'codex'> = {
  name: 'codex',
  title: 'Codex',
  version: '0.177.3',
  sources: [
    'Read: its parser of skills, its matcher of hooks and its SessionEnd event, on 2026-12-31.',
    'Run: 0.177.3, offline against a mock, on 2026-12-31.',
  ],
  facts,
  readers: [skill],
  folders: ['.codex'],
  roots: [
    ...skillRoots(skill, ['.codex/skills', '.agents/skills'], ...SKIPS).flatMap(withSidecars),
    ...looseSkills(skill, '.codex/skills'),
    { path: '.codex/config.toml', kind: 'settings', reader: config },
    { path: '.codex/hooks.json', kind: 'hooks', reader: hooksFile },
    {
      path: '.codex/hooks',
      kind: 'hooks',
      reader: hooksFile,
      holds: /^hooks\.json$/,
      skips: [IN_HOOKS_FOLDER],
      overriddenBy: () => ['.codex/hooks.json'],
    },
    {
      path: '.codex/agents',
      kind: 'agent',
      reader: agent,
      holds: /\.toml$/,
      skips: [CAPITAL_SUFFIX],
      nameOf: byHeader,
    },
    unread('.codex/rules', 'allows or forbids commands', /\.rules?$/),
  ],
  builtInAgents: ['default', 'explorer', 'worker'],
  editorKeys: ['chatgpt'],
  inWorkflows: {
    actions: ['openai/codex-action'],
    programs: ['codex', '@openai/codex', '@openai/codex-sdk'],
  },
  fallbacks: [
    anySkill(skill),
    { holds: /(^|\/)agents\/openai\.yaml$/, kind: 'sidecar', reader: sidecar, auto: true },
  ],
  plugins: {
    manifests: manifests(['.codex-plugin/plugin.json'], [CLAUDE_MANIFEST, '.cursor-plugin/plugin.json']).map(
      (format) => ({ ...format, reader: manifest }),
    ),
    roots: [
      ...skillRoots(skill, ['skills'], ...SKIPS).flatMap(withSidecars),
      { path: 'commands', kind: 'command', reader: command, holds: /\.md$/, nameOf: byPath('-') },
      { path: 'hooks/hooks.json', kind: 'hooks', reader: hooksFile },
      { path: '.mcp.json', kind: 'servers', reader: servers },
      unread('hooks.json', 'holds hooks, which some versions may run'),
      unread('.app.json', 'connects apps'),
    ],
    replaces: ['skill', 'command', 'hooks', 'servers'],
    separator: ':',
  },
  modes: {
    'danger-full-access': ['shell', 'edit', 'network'],
    'workspace-write': ['edit'],
    live: ['network'],
    'sandbox_workspace_write.network_access': ['network'],
  },
  keepsDuplicates: true,
};
