// How Cursor reads its agents and skills.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { DROPPED, drops, textReadAsDate } from '../checks.js';
import * as F from '../fields.js';
import { type Check, hasBody, type Metadata, nodeAt, type Reader, type Reading } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION, NO_DESCRIPTION } from '../skills.js';
import { misreadLines, readsAlike } from './lines.js';
import { cursorAgent, cursorSkill } from './profiles.js';

const onRefusal = { happens: 'the key is ignored or the file is dropped' };

function hasToolList(reading: Reading): boolean {
  return nodeAt(reading, 'tools')?.kind === 'list';
}

function effective({ tools, readonly, ...rest }: Metadata, reading: Reading): Metadata {
  return { ...rest, ...(readonly === true && { readonly }), ...(!hasToolList(reading) && { tools }) };
}

export const agent: Reader = {
  profile: cursorAgent,
  effective,
  onRefusal,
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
      barsOnly: 'writing',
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

const ONLY_READONLY =
  'In a plugin, only "permissionMode: readonly" restricts an agent of Cursor. Claude Code rejects that value, so a plugin for both needs an agent for each.';

function isReadOnly({ values }: Reading): boolean {
  return values.permissionMode === 'readonly';
}

/** A list that has a tool that writes is not reported, since Cursor has nothing that could take its place. */
const removedTools: Check = (reading) => {
  const at = nodeAt(reading, 'tools');
  if (!at || isReadOnly(reading) || /\*|bash|shell|write|edit/i.test(reading.text.slice(at.start, at.end)))
    return [];
  const message =
    'Cursor removes "tools" from a plugin\'s agent, so there this agent can write and run commands.';
  return [
    { code: 'ignored-field', at, message, hint: ONLY_READONLY, loses: 'restriction', severity: 'warning' },
  ];
};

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
  checks: [removedTools],
};

export const skill: Reader = {
  profile: cursorSkill,
  onRefusal,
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
          ...NO_DESCRIPTION,
        },
      ],
      'Cursor',
    ),
  ],
};
