import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, manifests } from '../manifests.js';
import { byPath } from '../naming.js';
import { anySkill, deeperThan, IN_DOT_FOLDER, looseSkills, skillRoots } from '../skills.js';
import { unread } from '../unread.js';
import { command, manifest, skill } from './readers.js';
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

const SKIPS = [IN_DOT_FOLDER, deeperThan(6)];

export const codex: Host<'codex'> = {
  name: 'codex',
  title: 'Codex',
  version: '0.177.3',
  sources: ['Read: its parser of skills.', 'Run: 0.177.3, offline against a mock, on 2026-12-29.'],
  facts: [],
  readers: [skill],
  folders: ['.codex'],
  roots: [
    ...skillRoots(skill, ['.codex/skills', '.agents/skills'], ...SKIPS).flatMap(withSidecars),
    ...looseSkills(skill, '.codex/skills'),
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
      { ...unread('hooks.json', 'runs hooks'), declaredAs: 'hooks' },
      unread('hooks/hooks.json', 'runs hooks'),
      { ...unread('.mcp.json', 'starts servers'), declaredAs: 'servers' },
      unread('.app.json', 'connects apps'),
    ],
    replaces: ['skill', 'command'],
    separator: ':',
  },
  keepsDuplicates: true,
};
