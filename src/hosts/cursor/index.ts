// Cursor's rule files are left out: most of them are not YAML, and they neither grant nor restrict.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { DROPPED, drops, textReadAsDate } from '../checks.js';
import * as F from '../fields.js';
import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, manifests } from '../manifests.js';
import { byFile, byHeaderOr } from '../naming.js';
import { hasBody, type Metadata, nodeAt, type Reader, type Reading } from '../reader.js';
import { anySkill, deeperThan, IGNORES_EVERY_RESTRICTION, IN_DOT_FOLDER, skillRoots } from '../skills.js';
import { unread } from '../unread.js';
import { misreadLines, readsAlike } from './lines.js';
import { cursorAgent, cursorSkill } from './profiles.js';

function hasToolList(reading: Reading): boolean {
  return nodeAt(reading, 'tools')?.kind === 'list';
}

function effective({ tools, readonly, ...rest }: Metadata, reading: Reading): Metadata {
  return { ...rest, ...(readonly === true && { readonly }), ...(!hasToolList(reading) && { tools }) };
}

const agent: Reader = {
  profile: cursorAgent,
  effective,
  ignoredKeys: [
    {
      keys: ['tools'],
      when: hasToolList,
      because: 'as a YAML list, which Cursor does not read',
      hint: 'Write one line with commas, and use "readonly" to keep the agent from writing.',
      losesRestriction: () => false,
    },
    {
      keys: ['description'],
      when: (reading) => {
        const node = nodeAt(reading, 'description');
        return reading.text.slice(node?.start, node?.end).includes('\n');
      },
      because: 'past its first line, since Cursor reads the header line by line',
      hint: 'Write it on one line.',
    },
  ],
  ignores: {
    tools: {
      hint: 'Add "readonly: true" to keep it from writing.',
      isFix: true,
      isApplied: ({ values }) => values.readonly === true,
    },
  },
  checks: [
    misreadLines,
    drops([
      {
        when: (_, reading) =>
          !(reading.source.header && hasBody(reading)) && !/(^|\/)readme\.md$/i.test(reading.role.path ?? ''),
        message: 'The agent lacks a header or a body.',
        hint: 'Give it both.',
      },
    ]),
  ],
  acceptsFix: readsAlike,
};

/** In a plugin, Cursor parses an agent as YAML, and removes its `tools`. */
const pluginAgent: Reader = {
  profile: defineProfile({
    name: 'cursor-plugin-agent',
    fields: {
      name: F.anyName,
      description: F.anyDescription,
      permissionMode: F.holding('mode', D.scalarText),
    },
  }),
  capabilities: () => [{ kind: 'tool', id: 'tools', only: 'all', except: { items: [] }, tools: {} }],
  ignores: {
    tools: {
      hint: 'In a plugin, only "permissionMode: readonly" restricts an agent of Cursor.',
      isApplied: ({ values }) => values.permissionMode === 'readonly',
    },
  },
};

const skill: Reader = {
  profile: cursorSkill,
  ignores: { tools: IGNORES_EVERY_RESTRICTION.tools },
  checks: [
    textReadAsDate(DROPPED),
    // It marks such a skill as broken. What its service then does is not known, so this is only a warning.
    drops(
      [
        {
          when: (_, { values, failedKeys }) =>
            !values.description &&
            !failedKeys.includes('description') &&
            values['disable-model-invocation'] !== true,
          message: 'The skill has no description.',
          hint: 'Add one.',
        },
      ],
      'Cursor',
    ),
  ],
};

const agents: Root = {
  path: '.cursor/agents',
  kind: 'agent',
  reader: agent,
  holds: /\.(mdc?|markdown)$/,
  nameOf: byHeaderOr(byFile),
};
const SKIPS = [IN_DOT_FOLDER, deeperThan(10)];

export const cursor: Host<'cursor'> = {
  name: 'cursor',
  title: 'Cursor',
  version: 'SDK 1.5.3',
  sources: [
    'Read and run: the header reader of agents in @cursor/sdk 1.5.3, on 2026-12-26.',
    'Read: its loaders of skills and plugins, on 2026-12-29.',
    'Unconfirmed: that the editor reads alike, and that an agent is held to its tools.',
  ],
  readers: [agent, skill],
  folders: ['.cursor'],
  roots: [
    agents,
    { ...agents, path: '.claude/agents', optional: true },
    ...skillRoots(skill, ['.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'], ...SKIPS),
    ...['settings.json', 'settings.local.json'].map((name) => unread(`.claude/${name}`, 'runs hooks')),
  ],
  fallbacks: [anySkill(skill)],
  plugins: {
    manifests: manifests(['.cursor-plugin/plugin.json'], [CLAUDE_MANIFEST, 'plugin.json']),
    roots: [
      ...skillRoots(skill, ['skills'], ...SKIPS),
      { ...agents, path: 'agents', reader: pluginAgent, optional: true },
      { ...unread('hooks/hooks.json', 'runs hooks'), declaredAs: 'hooks' },
      { ...unread('mcp.json', 'starts servers'), declaredAs: 'servers' },
      unread('.mcp.json', 'starts servers'),
    ],
    replaces: [],
  },
};
