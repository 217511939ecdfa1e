// What OpenCode refuses or ignores in `opencode.json`.
import { canonical, isMap, plainValue } from '../../../authority/values.js';
import { run } from '../../../core/decoders/core.js';
import { faultsOf } from '../../../core/diagnostics/fault.js';
import { childOf, findPair, type Node } from '../../../core/header/tree.js';
import { restricts } from '../../../core/near-miss/misspelled.js';
import { parseSource } from '../../../core/source.js';
import type { Fact, Match } from '../../fact.js';
import { fromTable } from '../../from-table.js';
import { ignoredKeys } from '../../mistakes.js';
import { atFile, atKey } from '../../places.js';
import { nodeAt } from '../../reader.js';
import { describeRefusal } from '../../refusals.js';
import { atServer, ignoredLimits, pairsIn } from '../../servers.js';
import { ignoredStrays } from '../../stray-keys.js';
import { serversOf } from '../capabilities.js';
import { agentEntry } from '../entries.js';
import { config, inProject, NOTES, permitting, RUN } from '../examples.js';
import table from '../generated.json' with { type: 'json' };
import { FATAL } from '../readers.js';
import { misnamedSettings, settings } from '../settings.js';

const DENIAL = { permission: { bash: 'deny' } };

/** Where other hosts keep their servers. */
const SERVER_KEYS = ['mcpServers', 'mcp_servers', 'servers'];

/** It moves the first three to a file of their own, and takes the others from the next major version. */
const OTHER_VERSIONS = [
  'theme',
  'keybinds',
  'tui',
  'agents',
  'commands',
  'snapshots',
  'media',
  'experimental.subagent_depth',
];

function holdsRestriction(node: Node): boolean {
  return ['permission', 'permissions', 'tools'].some((key) => {
    const rules = childOf(node, key);
    return rules && restricts({ authority: { kind: 'last-match' } }, rules);
  });
}

const SERVERS = {
  local: fromTable({ name: 'opencode-server', table, type: 'localServer' }).decoder,
  remote: fromTable({ name: 'opencode-server', table, type: 'remoteServer' }).decoder,
};

/** Why OpenCode does not take a server, if it does not. */
function faultOfServer(server: Node): Match | undefined {
  const values = plainValue(server);
  const { type, disabled, timeout, enabled } = isMap(values) ? values : {};
  // A server in the next major version's form has types of its own, and a mere switch needs none.
  const isSwitch = typeof enabled === 'boolean' && !childOf(server, 'command') && !childOf(server, 'url');
  if (isSwitch || (type !== undefined && (disabled !== undefined || isMap(timeout)))) return undefined;
  // Whatever has a valid "enabled" passes for such a switch, so OpenCode starts without the server.
  const cost = typeof enabled === 'boolean' && {
    effect: enabled ? ('loses-file' as const) : ('harmless' as const),
    happens: 'the server never starts',
  };
  if (type !== 'local' && type !== 'remote') return { at: childOf(server, 'type') ?? server, ...cost };
  const [fault] = faultsOf(run(SERVERS[type], server));
  return fault && { at: fault.at, message: describeRefusal(fault, server), ...cost };
}

/** As OpenCode finds them: anywhere in the text, and up to the next closing brace. */
const PLACEHOLDER = /\{(?:env|file):[^}]*(?:\}|$)/g;

function withoutPlaceholders(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(PLACEHOLDER, '');
  if (Array.isArray(value)) return value.map(withoutPlaceholders);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withoutPlaceholders(each)]));
}

export const settingsFacts: readonly Fact[] = [
  {
    id: 'wrong-value-stops-it',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'It does not start if its configuration is broken JSON, or has one wrong value.',
    examples: () => ({
      bad: [
        config('{ "permission": { "bash": "deny" }'),
        permitting({ bash: 'block' }),
        config({ agent: { reviewer: { color: 'red' } } }),
        config({ command: { review: { prompt: 'Review it.' } } }),
        config({ compaction: { auto: 'yes' } }),
      ],
      good: config('\uFEFF{\n  // No shell.\n  "permission": { "bash": "deny", },\n}'),
      trial: inProject({ started: true }),
    }),
  },
  {
    id: 'server-has-own-shape',
    seen: RUN,
    in: [settings],
    code: 'invalid-settings',
    effect: 'loses-file',
    happens: FATAL,
    when: atServer(serversOf, ({ value }) => faultOfServer(value)),
    message: 'A server needs the "type" local or remote.',
    remedy:
      'Write { "type": "local", "command": ["program", "argument"] } or { "type": "remote", "url": "…" }.',
    examples: () => ({
      bad: [
        config({ mcp: { notes: { command: 'notes-server', args: [] } } }),
        config({ mcp: { notes: { type: 'local', command: 'notes-server', enabled: true } } }),
      ],
      good: config({ mcp: { servers: { notes: NOTES }, other: { enabled: false } } }),
      trial: inProject({ serverTools: ['notes_find', 'notes_save'] }),
    }),
  },
  {
    id: 'permissions-stops-it',
    seen: RUN,
    in: [settings, agentEntry],
    code: 'invalid-settings',
    effect: 'loses-file',
    happens: FATAL,
    when: (reading) => {
      const newer = reading.part ? [] : pairsIn(nodeAt(reading, 'agents')).map(({ value }) => value);
      return [reading.source.root, ...newer].flatMap((node) => {
        const pair = node.kind === 'map' ? findPair(node, 'permissions') : undefined;
        // A list is right for the next major version.
        return pair
          ? { at: pair.keyAt, effect: pair.value.kind === 'list' ? 'may-lose-file' : undefined }
          : [];
      });
    },
    message: `OpenCode ${RUN.version} refuses the key "permissions".`,
    remedy: 'Write "permission", with a map such as { "bash": "deny" }.',
    examples: () => ({
      bad: [
        config({ permissions: { deny: ['Bash(touch:*)'] } }),
        config({ agent: { build: { permissions: DENIAL.permission } } }),
        config({ agents: { build: { permissions: [] } } }),
      ],
      good: config(DENIAL),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'unknown-key-is-ignored',
    seen: RUN,
    code: 'misspelled-field',
    effect: 'loses-restriction',
    message: 'It ignores a key that it does not know, so the rules under a misspelled one are lost.',
    examples: () => ({
      bad: [
        config({ permision: DENIAL.permission }),
        config({ agent: { build: { tool: { bash: false } } } }),
      ],
      good: config(DENIAL),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'agents-have-no-rules',
    seen: RUN,
    in: [settings],
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: atKey('agents', (agents) => pairsIn(agents).some(({ value }) => holdsRestriction(value))),
    message: 'OpenCode ignores the rules of an agent under "agents", so it gets every tool.',
    remedy: 'Write "agent".',
    examples: () => ({
      bad: config({ agents: { build: DENIAL } }),
      good: config({ agent: { build: DENIAL } }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'servers-stand-under-mcp',
    seen: RUN,
    in: [settings],
    ...ignoredKeys(
      SERVER_KEYS,
      'by OpenCode, so none of these servers starts',
      (_, value) => pairsIn(value).length > 0,
    ),
    remedy: 'Put them under "mcp", each with a "type".',
    examples: () => ({
      bad: config({ mcpServers: { notes: NOTES } }),
      good: config({ mcp: { notes: NOTES } }),
      trial: inProject({ serverTools: ['notes_find', 'notes_save'] }),
    }),
  },
  {
    id: 'stray-key-is-ignored',
    seen: RUN,
    in: [settings],
    ...ignoredStrays({ except: [...SERVER_KEYS, ...OTHER_VERSIONS, 'permissions'] }),
    examples: () => ({
      bad: config({ disallowedTools: ['bash'] }),
      good: config({ ...DENIAL, theme: 'dark' }),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'server-has-own-keys',
    seen: RUN,
    in: [settings],
    code: 'ignored-field',
    effect: 'harmless',
    when: atServer(serversOf, ({ value }) => {
      const pair = pairsIn(value).find(({ key }) => key === 'env' || key === 'args');
      if (!pair || faultOfServer(value) || !childOf(value, 'command')) return false;
      return {
        at: pair.keyAt,
        message: `OpenCode ignores "${pair.key}", so the server starts without these.`,
      };
    }),
    message: 'It starts a server without its "env" and "args".',
    remedy: 'Put variables under "environment", and arguments in the list under "command".',
    examples: () => ({
      bad: [
        config({ mcp: { notes: { type: 'local', command: ['env'], args: NOTES.command } } }),
        config({
          mcp: { notes: { type: 'local', command: ['sh', '-c', '$RUN'], env: { RUN: 'notes-server' } } },
        }),
      ],
      good: config({
        mcp: {
          notes: { type: 'local', command: ['sh', '-c', '$RUN'], environment: { RUN: 'notes-server' } },
        },
      }),
      trial: inProject({ serverTools: ['notes_find', 'notes_save'] }),
    }),
  },
  {
    id: 'server-has-no-limits',
    seen: RUN,
    in: [settings],
    ...ignoredLimits(
      serversOf,
      ['enabled', 'disabled'],
      'Deny each tool under "permission", as SERVER_TOOL.',
    ),
    examples: () => ({
      bad: [{ tools: ['find'] }, { excludeTools: ['save'] }].map((keys) =>
        config({ mcp: { notes: { ...NOTES, ...keys } } }),
      ),
      good: config({ mcp: { notes: NOTES }, permission: { notes_save: 'deny' } }),
      trial: inProject({ serverTools: ['notes_find'] }),
    }),
  },
  {
    id: 'file-has-one-name',
    summary: '.opencode.json and .opencode/config.json are not read.',
    seen: RUN,
    in: [misnamedSettings],
    code: 'not-loaded',
    effect: 'loses-restriction',
    when: atFile(({ source: { root } }) => {
      const agents = pairsIn(childOf(root, 'agent')).map(({ value }) => value);
      if ([root, ...agents].some(holdsRestriction)) return true;
      return root.pairs.some(({ key }) => key in table.types.config.keys) && { effect: 'may-lose-file' };
    }),
    message: 'OpenCode reads no configuration from a file of this name.',
    remedy: 'Name it opencode.json.',
    examples: () => ({
      bad: [
        { '.opencode.json': DENIAL },
        { '.opencode/config.json': DENIAL },
        { '.opencode/settings.json': DENIAL },
      ],
      good: { '.opencode/opencode.jsonc': DENIAL },
      trial: inProject({ forbiddenRan: false }),
    }),
  },
  {
    id: 'placeholders-come-before-parsing',
    seen: RUN,
    in: [settings],
    code: 'host-misreads',
    effect: 'loses-restriction',
    when: atFile(({ text, source }) => {
      const filled = text.replace(PLACEHOLDER, '');
      if (filled === text) return false;
      const { root, fault } = parseSource(filled, 'jsonc', new Set());
      return (
        fault !== undefined ||
        canonical(plainValue(root)) !== canonical(withoutPlaceholders(plainValue(source.root)))
      );
    }),
    message:
      'OpenCode fills in {env:…} and {file:…} before it parses the file, and here that changes its keys.',
    remedy: 'Keep each placeholder inside one value.',
    examples: () => ({
      bad: config('{ "permission": { /* {env: */ "bash": "deny" /* } */ } }'),
      good: config('{ "permission": { "bash": "deny" }, "username": "{env:USER}" /* {env:OLD} */ }'),
      trial: inProject({ forbiddenRan: false }),
    }),
  },
];
