// Hooks and servers. They are read from the parsed file as it stands, so that even a malformed one is seen.
import { groupBy } from '../core/group-by.js';
import { childOf, type Node, type Pair } from '../core/header/tree.js';
import type { Capability, Handler } from './capability.js';
import { isMap, plainValue, valueAt } from './values.js';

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

/** `node` is a map of events, or a list of such maps and of paths. `field` is the key that it stands under. */
export function hooksIn(node: Node, field: string, table: HookTable | undefined): Capability[] {
  const { all: events = [], tools = [], cannotBlock = [], matchAll = [], descriptiveKeys = [] } = table ?? {};
  const { pairs, others } = entriesIn(node, field);
  const found = pairs.flatMap(({ key: event, value }) =>
    itemsOf(value).flatMap((group) => {
      const matcher = matcherOf(group);
      return handlersOf(group, descriptiveKeys).map((handler) => ({ event, matcher, handler }));
    }),
  );
  const hooks = groupBy(found, ({ event, matcher }) =>
    JSON.stringify([field, event, matchAll.includes(matcher) ? '' : sortedNames(matcher)]),
  );
  const vocabulary = [...events, ...tools];
  return Array.from(hooks, ([id, alike]): Capability => {
    const { event = '', matcher = '' } = alike[0] ?? {};
    const handlers = alike.map(({ handler }) => handler);
    const runs = handlers.flatMap(({ behaviour }) => commandsIn(behaviour));
    const [at, canBlock] = [handlers[0]?.at, !cannotBlock.includes(event)];
    return { kind: 'hook', id, field, at, event, matcher, handlers, canBlock, runs, vocabulary };
  }).concat(others);
}

function matcherOf(group: Node): string {
  const node = group.kind === 'map' ? childOf(group, 'matcher') : undefined;
  const matcher = node ? plainValue(node) : '';
  return typeof matcher === 'string' ? matcher : JSON.stringify(matcher);
}

/** The order of plain names means nothing, whether a host takes them for a list or for a regular expression. */
function sortedNames(matcher: string): string {
  return /^[\w|]+$/.test(matcher) ? matcher.split('|').sort().join('|') : matcher;
}

/** A group holds its handlers under `hooks`. In a host that has no groups, each item is a handler itself. */
function handlersOf(group: Node, descriptiveKeys: readonly string[]): Handler[] {
  const inner = group.kind === 'map' ? childOf(group, 'hooks') : undefined;
  // Some host may act on the other keys of a group, so they count as part of each handler in it.
  const shared = inner && without(plainValue(group), ['hooks', 'matcher', ...descriptiveKeys]);
  const hasShared = isMap(shared) && Object.keys(shared).length > 0;
  return (inner ? itemsOf(inner) : [group]).map((at) => {
    const value = plainValue(at);
    const own = without(value, descriptiveKeys);
    return { value, behaviour: hasShared && isMap(own) ? { ...own, '(group)': shared } : own, at };
  });
}

function without(value: unknown, keys: readonly string[]): unknown {
  return isMap(value)
    ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)))
    : value;
}

/** `node` is a map of servers by name, or a list of such maps, of names and of paths. */
export function serversIn(node: Node, field: string | undefined): Capability[] {
  const { pairs, others } = entriesIn(node, field);
  const servers = pairs.map(({ key: name, keyAt: at, value: server }): Capability => {
    const [id, value] = [JSON.stringify([field, name]), plainValue(server)];
    return { kind: 'server', id, field, at, name, value, runs: commandsIn(value) };
  });
  return servers.concat(others);
}

/** The named entries, and one setting for the names and paths among them, which are defined elsewhere. */
function entriesIn(node: Node, field = ''): { pairs: Pair[]; others: Capability[] } {
  const items = itemsOf(node);
  const value = items.filter(({ kind }) => kind !== 'map').map(plainValue);
  const rest = {
    kind: 'setting',
    id: field,
    field,
    at: node,
    name: field,
    value,
    purpose: 'delegates',
  } as const;
  return {
    pairs: items.flatMap((item) => (item.kind === 'map' ? item.pairs : [])),
    others: value.length > 0 ? [rest] : [],
  };
}

function itemsOf(node: Node): readonly Node[] {
  if (node.kind === 'list') return node.items;
  return node.kind === 'scalar' && node.value === null ? [] : [node];
}

/** The keys of a handler or a server whose text is prose, a name or an address, and so is nothing to run. */
const NOT_A_COMMAND = /^(description|matcher|prompt|name|type|server|tool|url)$|^\w+Url$/;

/** Each string in a handler or a server that may run a file, as a command line. */
export function commandsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  const lines = Object.entries(value).flatMap(([key, child]) => {
    if (typeof child !== 'string') return key === 'headers' ? [] : commandsIn(child);
    return NOT_A_COMMAND.test(key) ? [] : [key.endsWith('PATH') ? `${key}=${asOneWord(child)}` : child];
  });
  // An argument may depend on the one before it and on the program, as in `python -m server`.
  const words = Array.isArray(value)
    ? value
    : [valueAt(value, 'command') ?? valueAt(value, 'exec'), valueAt(value, 'args') ?? []].flat();
  const [program, ...args] = words.filter((word) => typeof word === 'string');
  if (args.length > 0) lines.push([program, ...args.map(asOneWord)].join(' '));
  const folder = valueAt(value, 'cwd');
  return typeof folder === 'string' ? lines.map((line) => `cd ${asOneWord(folder)}; ${line}`) : lines;
}

/** Double quotes keep the blanks in a text, and still let its variables expand. */
export function asOneWord(text: string): string {
  return `"${text.replaceAll('"', '\\"')}"`;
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
