import { defineProfile } from '../../core/decoders/profile.js';
import { FILE_START } from '../../core/diagnostics/fault.js';
import { allBut } from '../broken-headers.js';
import { byteOrderMark, DROPPED, drops, IS_SYMLINK } from '../checks.js';
import { ESCAPED_EMOJI } from '../escaped-emoji.js';
import * as F from '../fields.js';
import type { Host, Root } from '../host.js';
import { ANY_MANIFEST, CLAUDE_MANIFEST, manifests } from '../manifests.js';
import { byPath } from '../naming.js';
import type { Reader } from '../reader.js';
import { anySkill, deeperThan, IGNORES_EVERY_RESTRICTION, IN_DOT_FOLDER, skillRoots } from '../skills.js';
import { unread } from '../unread.js';
import { codexSkill } from './profiles.js';
import { isSwitchedOff, sidecar } from './sidecar.js';

const REPAIRED = ['colon', 'hint', 'symbolFirst', 'spaced'] as const;

const skill: Reader = {
  profile: codexSkill,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [
    {
      program: 'Codex',
      loads: REPAIRED,
      // It takes any key twice but its own.
      drops: allBut(...REPAIRED, 'duplicate'),
    },
  ],
  ignores: {
    ...IGNORES_EVERY_RESTRICTION,
    modelInvocation: {
      hint: 'Add agents/openai.yaml to the skill\'s folder, with "allow_implicit_invocation: false" under "policy".',
      isFix: true,
      isApplied: isSwitchedOff,
    },
  },
  checks: [
    byteOrderMark,
    drops([{ ...IS_SYMLINK, hint: "Put a copy here, or link the skill's folder instead." }, ESCAPED_EMOJI]),
  ],
};

/** Codex turns each command of a plugin into a skill, which has no folder for a sidecar. */
const command: Reader = {
  profile: defineProfile({ name: 'codex-command', fields: { description: F.anyDescription } }),
  ignores: {
    ...IGNORES_EVERY_RESTRICTION,
    modelInvocation: {
      hint: 'Codex imports a plugin\'s commands as skills. To stop that, set "commands": [] in .codex-plugin/plugin.json.',
    },
  },
};

const manifest: Reader = {
  ...ANY_MANIFEST,
  checks: [
    ({ text }) =>
      text.startsWith('\uFEFF')
        ? [
            {
              code: 'invalid-manifest',
              at: FILE_START,
              message: 'The manifest starts with a byte order mark.',
              hint: 'Save it as UTF-8 without a BOM.',
              outcomes: [{ host: 'Codex', happens: 'the plugin does not load' }],
              loses: 'file',
            },
          ]
        : [],
  ],
};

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
    { path: skills.path, kind: 'sidecar', reader: sidecar, holds: SIDECAR, skips: [wrongEnding] },
  ];
}

const SKIPS = [IN_DOT_FOLDER, deeperThan(6)];

export const codex: Host<'codex'> = {
  name: 'codex',
  title: 'Codex',
  version: '0.177.3',
  sources: ['Read: its parser of skills.', 'Run: 0.177.3, offline against a mock, on 2026-12-29.'],
  readers: [skill],
  folders: ['.codex'],
  roots: skillRoots(skill, ['.codex/skills', '.agents/skills'], ...SKIPS).flatMap(withSidecars),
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
