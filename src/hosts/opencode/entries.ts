// The agents and commands that stand inside `opencode.json`. Each is read like a file of its own.
import type { Capability } from '../../authority/capability.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { detached } from '../../core/diagnostics/text.js';
import { MAX_CHECKED_ITEMS } from '../../core/file-limits.js';
import { childOf } from '../../core/header/tree.js';
import { bodyCommands } from '../body-commands.js';
import * as F from '../fields.js';
import { roleOfPart } from '../host.js';
import { nodeAt, type Part, type Reader, type Reading } from '../reader.js';
import { pairsIn } from '../servers.js';
import { opencodeCommand } from './profiles.js';
import { anyAgent, command, FATAL, shared } from './readers.js';

export const inJson = { format: 'jsonc', onRefusal: { code: 'invalid-settings', happens: FATAL } } as const;

/** An agent under `agent` or `mode` has the keys of a header. */
export const agentEntry: Reader = { ...anyAgent, ...inJson, isMerged: true };

/** A command under `command` has its body in `template`. */
const commandEntry: Reader = {
  ...shared,
  ...inJson,
  isMerged: true,
  profile: defineProfile({
    name: opencodeCommand.name,
    extends: opencodeCommand,
    fields: { template: D.required(F.descriptive(D.string)) },
  }),
  capabilities: (reading) => {
    const at = nodeAt(reading, 'template');
    if (at?.kind !== 'scalar') return [];
    const source = { ...reading.source, text: at.text, bodyStart: 0 };
    return bodyCommands({ ...reading, source }, command.bodyCommands).map((found) => ({
      ...found,
      at,
      commands: found.commands.map(({ text }) => ({ text, at })),
    }));
  },
};

const ENTRIES = [
  { key: 'agent', kind: 'agent', reader: agentEntry },
  { key: 'mode', kind: 'agent', reader: agentEntry },
  { key: 'command', kind: 'command', reader: commandEntry },
] as const;

/** A role outlives its file, so its name must keep none of that file's text in memory. */
function named(key: string): () => string {
  const name = detached(key);
  return () => name;
}

export function entries({ source, role }: Reading): Part[] {
  return ENTRIES.flatMap(({ key, kind, reader }) =>
    pairsIn(childOf(source.root, key))
      .slice(0, MAX_CHECKED_ITEMS)
      .flatMap(({ key: name, value: root }) => {
        if (root.kind !== 'map') return [];
        const own = roleOfPart(role, kind, reader, { nameOf: named(name) });
        return { name, role: own, source: { ...source, root, duplicateKeys: [] }, prefix: `${key}.` };
      }),
  );
}

/** The entries past the limit have no reading of their own, so any change to them is for review. */
export function unreadEntries({ source }: Reading): Capability[] {
  return ENTRIES.flatMap(({ key }) => {
    const rest = pairsIn(childOf(source.root, key)).slice(MAX_CHECKED_ITEMS);
    if (!rest[0]) return [];
    const value = source.text.slice(rest[0].keyAt.start, rest.at(-1)?.value.end);
    return {
      kind: 'unread',
      id: `!${key}`,
      field: key,
      at: rest[0].keyAt,
      value,
      does: 'has more entries than we read',
    };
  });
}
