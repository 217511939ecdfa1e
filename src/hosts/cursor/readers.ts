// How Cursor reads its agents and skills.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { type Metadata, nodeAt, type Reader, type Reading } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION } from '../skills.js';
import { readsAlike } from './lines.js';
import { cursorAgent, cursorSkill } from './profiles.js';

const onRefusal = { happens: 'the key is ignored or the file is dropped' };

export function hasToolList(reading: Reading): boolean {
  return nodeAt(reading, 'tools')?.kind === 'list';
}

function effective({ tools, readonly, ...rest }: Metadata, reading: Reading): Metadata {
  return { ...rest, ...(readonly === true && { readonly }), ...(!hasToolList(reading) && { tools }) };
}

export const agent: Reader = {
  profile: cursorAgent,
  foldsKeys: true,
  effective,
  onRefusal,
  ignores: {
    tools: {
      hint: 'Add "readonly: true" to keep it from writing.',
      isFix: true,
      barsOnly: 'writing',
      isApplied: ({ values }) => values.readonly === true,
    },
  },
  acceptsFix: readsAlike,
};

export const ONLY_READONLY =
  'In a plugin, only "permissionMode: readonly" restricts an agent of Cursor. Claude Code rejects that value, so a plugin for both needs an agent for each.';

export function isReadOnly({ values }: Reading): boolean {
  return values.permissionMode === 'readonly';
}

/** In a plugin, Cursor parses an agent as YAML, and removes its `tools`. */
export const pluginAgent: Reader = {
  profile: defineProfile({
    name: 'cursor-plugin-agent',
    fields: {
      name: F.anyName,
      description: F.anyDescription,
      permissionMode: F.holding('mode', D.scalarText),
    },
  }),
  capabilities: () => [{ kind: 'tool', id: 'tools', only: 'all', except: { items: [] }, tools: {} }],
  ignores: { tools: { hint: ONLY_READONLY, isApplied: isReadOnly } },
};

export const skill: Reader = {
  profile: cursorSkill,
  onRefusal,
  ignores: { tools: IGNORES_EVERY_RESTRICTION.tools },
};
