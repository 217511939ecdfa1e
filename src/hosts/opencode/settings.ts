// How OpenCode reads `opencode.json`.
import type { Capability } from '../../authority/capability.js';
import { commandsIn, serversIn } from '../../authority/programs.js';
import { plainValue, valueAt } from '../../authority/values.js';
import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { detached } from '../../core/diagnostics/text.js';
import { MAX_CHECKED_ITEMS } from '../../core/file-limits.js';
import { childOf, emptyMap, findPair, type Node, type Pair } from '../../core/header/tree.js';
import { bodyCommands } from '../body-commands.js';
import * as F from '../fields.js';
import { fromTable } from '../from-table.js';
import { nodeAt, type Part, type Reader, type Reading } from '../reader.js';
import { pairsIn } from '../servers.js';
import { unreadReader } from '../unread.js';
import table from './generated.json' with { type: 'json' };
import { projectOf } from './layers.js';
import { asMap, GOVERNED_BY } from './permissions.js';
import { opencodeCommand, ruleFields } from './profiles.js';
import { agent, command, FATAL, shared } from './readers.js';

const inJson = { format: 'jsonc', onRefusal: { code: 'invalid-settings', happens: FATAL } } as const;

/** An agent under `agent` or `mode` has the keys of a header. */
export const agentEntry: Reader = { ...agent, ...inJson, isMerged: true };

/** A command under `command` has its body in `template`. */
export const commandEntry: Reader = {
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

function entries({ source, role }: Reading): Part[] {
  return ENTRIES.flatMap(({ key, kind, reader }) =>
    pairsIn(childOf(source.root, key))
      .slice(0, MAX_CHECKED_ITEMS)
      .flatMap(({ key: name, value: root }) => {
        if (root.kind !== 'map') return [];
        const own = { ...role, kind, reader, profile: reader.profile, nameOf: named(name) };
        return { name, role: own, source: { ...source, root, duplicateKeys: [] }, prefix: `${key}.` };
      }),
  );
}

/** The entries past the limit have no reading of their own, so any change to them is for review. */
function unreadEntries({ source }: Reading): Capability[] {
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

/** OpenCode already takes the next major version's layout, in which the servers stand under `mcp.servers`. */
export function serversOf({ source }: Reading): Pair[] {
  return pairsIn(childOf(source.root, 'mcp')).flatMap((pair) => {
    const isServer = ['type', 'enabled'].some((key) => childOf(pair.value, key)?.kind === 'scalar');
    if (isServer || !['servers', 'timeout'].includes(pair.key)) return pair;
    return pair.key === 'servers' ? pairsIn(pair.value) : [];
  });
}

function setting(name: string, field: string, at: Node | undefined, value: unknown): Capability {
  return { kind: 'setting', id: name, name, field, at, value };
}

/** An entry with nothing to start switches on or off a server that is defined elsewhere, so removing it is no narrowing. */
function servers(pairs: readonly Pair[], field: string): Capability[] {
  return pairs.flatMap((pair) => {
    const { key, value } = pair;
    return childOf(value, 'command') || childOf(value, 'url')
      ? serversIn({ ...emptyMap(value), pairs: [pair] }, field)
      : setting(`${field}.${key}`, field, value, pick(plainValue(value), ['enabled', 'disabled']));
  });
}

function pick(value: unknown, keys: readonly string[]): unknown {
  return Object.fromEntries(Object.entries(asMap(value)).filter(([key]) => keys.includes(key)));
}

function program(name: string, field: string, at: Node, value: unknown): Capability {
  return { kind: 'program', id: `${name} ${field}`, name, field, at, value, runs: commandsIn(value) };
}

function programs(reading: Reading): Capability[] {
  const [lsp, formatter] = [nodeAt(reading, 'lsp'), nodeAt(reading, 'formatter')];
  const switches = Object.entries({ lsp, formatter }).flatMap(([key, at]) =>
    at ? setting(key, key, at, at.kind === 'map' || plainValue(at)) : [],
  );
  const formatters = pairsIn(formatter).map(({ key, value }) =>
    childOf(value, 'command')
      ? program(`formatter.${key}`, 'formatter', value, plainValue(value))
      : setting(`formatter.${key}`, 'formatter', value, pick(plainValue(value), ['disabled', 'extensions'])),
  );
  return [...servers(serversOf(reading), 'mcp'), ...servers(pairsIn(lsp), 'lsp'), ...formatters, ...switches];
}

/** A provider says where the code is sent, and which package sends it. Its other options may be secrets under any name. */
function providers({ source }: Reading): Capability[] {
  const pair = findPair(source.root, 'provider');
  return pairsIn(pair?.value).flatMap(({ key, keyAt, value: at }): Capability[] => {
    const [name, value] = [`provider.${key}`, plainValue(at)];
    const shown = { npm: valueAt(value, 'npm'), baseURL: valueAt(valueAt(value, 'options'), 'baseURL') };
    return [
      { kind: 'unknown', id: `!${name}`, name, field: 'provider', at: keyAt, value },
      ...(shown.npm || shown.baseURL ? [setting(name, 'provider', at, shown)] : []),
    ];
  });
}

/**
 * What stands in one file can override what stands in another. This names what they share, so that a file which comes
 * or goes is not taken for one that only restricts.
 */
function overlaps(reading: Reading): Capability[] {
  const namesIn = (config: Reading['values']): string[] => [
    ...(config.permission || config.tools ? ['permission'] : []),
    ...['mcp', 'lsp'].flatMap((key) => Object.keys(asMap(config[key])).map((name) => `${key}.${name}`)),
  ];
  const all = projectOf(reading).configs.map((config) => new Set(namesIn(config)));
  const shared = namesIn(asMap(plainValue(reading.source.root))).filter(
    (name) => all.filter((names) => names.has(name)).length > 1,
  );
  return shared.length > 0 ? [setting('also set in another file', 'permission', undefined, shared)] : [];
}

/** `{file:path}` puts another file's text in its place. In a prompt or a description, that is only prose. */
function includedFiles({ source }: Reading): Capability[] {
  const below = (node: Node): string[] => {
    if (node.kind === 'scalar')
      return Array.from(node.text.matchAll(/\{file:([^{}]+)\}/g), ([, path = '']) => path);
    if (node.kind === 'list') return node.items.flatMap(below);
    return node.pairs.flatMap(({ key, value }) => (/^(prompt|description)$/.test(key) ? [] : below(value)));
  };
  const paths = source.text.includes('{file:') ? [...new Set(below(source.root))].sort() : [];
  return paths.length > 0 ? [{ ...setting('{file}', '{file}', undefined, paths), runs: paths }] : [];
}

/** These keys give their capabilities above, entry by entry. */
const BY_ENTRY = { authority: { kind: 'descriptive' }, holds: 'servers' } as const;

const { profile } = fromTable({
  name: 'opencode-settings',
  table,
  type: 'config',
  meanings: {
    '$schema logLevel username layout watcher autoupdate attachment compaction tool_output': F.descriptive,
    'model small_model': { holds: 'model' },
    'shell plugin': { holds: 'command' },
    'server experimental enterprise': { holds: 'section' },
    tools: () => ruleFields.tools,
    permission: () =>
      withMeaning(ruleFields.permission, {
        authority: { kind: 'last-match', governedBy: GOVERNED_BY, isLayer: true },
      }),
    'agent mode command': () => F.descriptive(D.record(D.struct({}))),
    'agent mode': F.hasAuthority,
    // OpenCode also takes the next major version's form of these.
    model: (generated) => D.union(generated, F.holding('model', D.struct({ model: D.required(D.string) }))),
    skills: (generated) => D.union(generated, D.array(D.string)),
    mcp: () => F.jsonMap,
    'mcp lsp formatter provider': BY_ENTRY,
  },
});

export const settings: Reader = {
  ...inJson,
  profile,
  effective: ({ tools: _merged, ...values }, reading) => ({
    ...values,
    permission: projectOf(reading).rules,
  }),
  capabilities: (reading) =>
    [programs, providers, overlaps, includedFiles, unreadEntries].flatMap((find) => find(reading)),
  parts: entries,
  notChecked: (reading) => unreadEntries(reading)[0] && 'It has more agents or commands than we read.',
};

/** For the names that people give the file by mistake. */
export const misnamedSettings = unreadReader('may be meant to configure OpenCode', { format: 'jsonc' });
