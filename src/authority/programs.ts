// Hooks and servers. They are read from the parsed file as it stands, so that even a malformed one is seen.
import { groupBy } from '../core/group-by.js';
import { childOf, findPair, type Node, type Pair } from '../core/header/tree.js';
import type { Capability, Handler } from './capability.js';
import { HIDDEN, withoutSecrets } from './secrets.js';
import { inFull, isMap, isStrings, plainValue, valueAt } from './values.js';

/** What a host calls the parts of its hooks, and what is known to be harmless about them. */
export interface HookTable {
  /** The names of its events. */
  readonly all: readonly string[];
  /** The names that a matcher may hold. */
  readonly tools: readonly string[];
  /** The events at which a hook is known to be unable to stop anything. Only there does removing a hook pass the gate. */
  readonly cannotBlock?: readonly string[];
  /** The matchers that match every call, just as an absent matcher does. */
  readonly matchAll?: readonly string[];
  /** The keys of a handler or of its group that the host only displays, or ignores. */
  readonly descriptiveKeys?: readonly string[];
}

/** @deprecated Use `HookTable`. */
export interface HookEvents extends HookTable {
  readonly blocking: readonly string[];
}

/** Text for people or for the model, which names nothing to run. */
const PROSE_KEYS = ['description', 'matcher', 'prompt', 'statusMessage', 'name', 'type'];

/** The keys of a group of handlers that we know, or that only describe it. */
const GROUP_KEY = /^(hooks|matcher|description|id|name|_?comment)$/;

/** `node` is a map of events, or a list of such maps and of paths. `field` is the key that it stands under. */
export function hooksIn(node: Node, field: string, events: HookTable | undefined): Capability[] {
  const { pairs, others } = entriesIn(node, field);
  const handlers = pairs.flatMap(({ key: event, value }) =>
    itemsOf(value).flatMap((group) => {
      const matcher = group.kind === 'map' ? findPair(group, 'matcher')?.value : undefined;
      // Copilot has no groups: there each item is a handler itself.
      const inner = group.kind === 'map' ? findPair(group, 'hooks')?.value : undefined;
      const named = matcher ? plainValue(matcher) : '';
      const shared = inner && unknownKeysOf(group);
      return (inner ? itemsOf(inner) : [group]).map((at) => ({
        event,
        matcher: typeof named === 'string' ? named : JSON.stringify(named),
        value: plainValue(at),
        shared,
        at,
      }));
    }),
  );
  const hooks = groupBy(handlers, ({ event, matcher }) =>
    JSON.stringify([field, event, plainMatcher(matcher, events)]),
  );
  const vocabulary = [...(events?.all ?? []), ...(events?.tools ?? [])];
  return Array.from(hooks, ([id, all]): Capability => {
    const { event = '', matcher = '', at } = all[0] ?? {};
    const canBlock = !events?.cannotBlock?.includes(event);
    const runs = all.flatMap(({ value }) => commandsIn(value));
    return { kind: 'hook', id, field, at, event, matcher, handlers: all, canBlock, runs, vocabulary };
  }).concat(others);
}

/** One spelling for all the ways to write a matcher that the host takes as equal. */
function plainMatcher(matcher: string, events: HookTable | undefined): string {
  if (events?.matchAll?.includes(matcher)) return '';
  // The order of plain names means nothing, whether a host takes them for a list or for a regular expression.
  return /^[\w|]+$/.test(matcher) ? matcher.split('|').sort().join('|') : matcher;
}

/** Some host may act on the other keys of a group, so they count as part of each handler in it. */
function unknownKeysOf(group: Node): unknown {
  const pairs = group.kind === 'map' ? group.pairs.filter(({ key }) => !GROUP_KEY.test(key)) : [];
  return pairs.length > 0
    ? Object.fromEntries(pairs.map(({ key, value }) => [key, plainValue(value)]))
    : undefined;
}

/** `node` is a map of servers by name, or a list of such maps, of names and of paths. */
export function serversIn(node: Node, field: string | undefined): Capability[] {
  const { pairs, others } = entriesIn(node, field);
  const servers = pairs.map(({ key: name, keyAt: at, value: server }): Capability => {
    const value = plainValue(server);
    return {
      kind: 'server',
      id: JSON.stringify([field, name]),
      field,
      at,
      name,
      value,
      runs: commandsIn(value),
    };
  });
  return servers.concat(others);
}

/** The named entries, and as plain settings whatever else stands there. */
function entriesIn(node: Node, field = ''): { pairs: Pair[]; others: Capability[] } {
  const items = itemsOf(node);
  const all = items.flatMap((item) => (item.kind === 'map' ? item.pairs : []));
  const emptied = all.find((pair) => isMisplacedSecret(pair) && plainValue(pair.value) === null);
  // No server or event is a scalar, so beside an empty `env` it has slipped out of that.
  const slipped = new Set(
    emptied && all.filter((pair) => pair.value.kind === 'scalar' && !isMisplacedSecret(pair)),
  );
  const others = all.filter(isMisplacedSecret).map((pair): Capability => {
    const { key, value: at } = pair;
    const name = field === '' ? key : `${field}.${key}`;
    const value =
      pair === emptied
        ? Object.fromEntries(Array.from(slipped, (each) => [each.key, plainValue(each.value)]))
        : plainValue(at);
    return { kind: 'setting', id: JSON.stringify([name]), field, at, name, value };
  });
  const value = items.filter(({ kind }) => kind !== 'map').map(plainValue);
  if (value.length > 0) others.push({ kind: 'setting', id: field, field, at: node, name: field, value });
  return { pairs: all.filter((pair) => !isMisplacedSecret(pair) && !slipped.has(pair)), others };
}

/** An `env` that stands one level too high looks like a server or an event, whose values would be shown. */
function isMisplacedSecret({ key, value }: Pair): boolean {
  return withoutSecrets('', key) === HIDDEN && !ACTION_KEYS.some((each) => childOf(value, each));
}

function itemsOf(node: Node): readonly Node[] {
  if (node.kind === 'list') return node.items;
  return node.kind === 'scalar' && node.value === null ? [] : [node];
}

/** Every string in a handler or a server that may name a file: its command, arguments, folder and variables. */
export function commandsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  const parts = Object.entries(value).flatMap(([key, child]) =>
    typeof child === 'string' && PROSE_KEYS.includes(key) ? [] : commandsIn(child),
  );
  // An argument may depend on the one before it and on the program, as in `python -m server`.
  const words = Array.isArray(value) ? value : [valueAt(value, 'command'), valueAt(value, 'args')].flat();
  return isStrings(words) && words.length > 1 ? [...parts, words.join(' ')] : parts;
}

/** In a file that we have no reader for, these keys are taken to hold something to run. */
const PROGRAM_KEY =
  /command|^(args|cmd|exec|bash|powershell|hooks|lsp|mcp|mcp_?servers|servers|formatter|plugin|setup-worktree.*|install|start)$|helper$/i;

/** What a value of unknown shape may run. It has no `runs` at all if it runs nothing. */
export function programsBelowKeys(value: unknown): Pick<Capability, 'runs'> {
  const below = (each: unknown): string[] =>
    typeof each === 'object' && each !== null
      ? Object.entries(each).flatMap(([key, child]) =>
          PROGRAM_KEY.test(key) ? commandsIn(child) : below(child),
        )
      : [];
  const runs = below(value);
  return runs.length > 0 ? { runs } : {};
}

/** Where the hosts put a command line or an address. */
const ACTION_KEYS = ['command', 'bash', 'powershell', 'url', 'httpUrl'];

/**
 * What a handler, a server or a program does, as a reviewer would say it: its command line, its address or its prompt.
 * If it has several, all are given, so that a harmless one cannot hide the one that the host uses.
 */
export function actionOf(value: unknown): string {
  const actions = [...ACTION_KEYS, 'headersHelper', 'server', 'prompt'].flatMap((key) => {
    const rest = key === 'command' ? valueAt(value, 'args') : key === 'server' ? valueAt(value, 'tool') : [];
    const words = [valueAt(value, key), rest ?? []].flat();
    if (words[0] === undefined) return [];
    const text = isStrings(words) ? words.join(' ') : inFull(withoutSecrets(words));
    return ACTION_KEYS.includes(key) ? text : `the ${key}: ${text}`;
  });
  return actions.length > 0 ? [...new Set(actions)].join(', or ') : inFull(withoutSecrets(value));
}

/** A handler without the keys that only describe it. */
export function behaviourOf({ value, shared }: Handler): unknown {
  if (!isMap(value)) return value;
  const { description: _description, statusMessage: _status, ...behaviour } = value;
  return shared === undefined ? behaviour : { ...behaviour, '(group)': shared };
}
