// The capabilities in `opencode.json` that no single key describes.
import type { Capability } from '../../authority/capability.js';
import { commandsIn, programsBelowKeys, serversIn } from '../../authority/programs.js';
import { isMap, plainValue } from '../../authority/values.js';
import { childOf, emptyMap, type Node, type Pair } from '../../core/header/tree.js';
import { nodeAt, type Reading } from '../reader.js';
import { pairsIn } from '../servers.js';
import { projectOf } from './layers.js';
import { asMap } from './permissions.js';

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

/** Its other keys may hold a secret under any name, so they are compared and never shown. */
function partlyShown(field: string, name: string, at: Node, keys: readonly string[]): Capability[] {
  const value = plainValue(at);
  if (!isMap(value)) return [setting(name, field, at, value)];
  const { baseURL } = asMap(value.options);
  const entries = Object.entries({ ...value, ...(baseURL !== undefined && { baseURL }) });
  const [shown, rest] = [true, false].map((isShown) =>
    Object.fromEntries(entries.filter(([key]) => keys.includes(key) === isShown)),
  );
  const others: Capability = { kind: 'unknown', id: `${name}.*`, name: `${name}.*`, field, at, value: rest };
  return [
    ...(entries.some(([key]) => keys.includes(key)) ? [setting(name, field, at, shown)] : []),
    ...(entries.every(([key]) => keys.includes(key)) ? [] : [{ ...others, ...programsBelowKeys(rest) }]),
  ];
}

function program(field: string, name: string, at: Node): Capability {
  const value = plainValue(at);
  return { kind: 'program', id: name, name, field, at, value, runs: commandsIn(value) };
}

/** An entry with nothing to start switches a program that is defined elsewhere, so removing it is no narrowing. */
function programs(reading: Reading): Capability[] {
  return ['mcp', 'lsp', 'formatter'].flatMap((field) => {
    const node = nodeAt(reading, field);
    const entries = (field === 'mcp' ? serversOf(reading) : pairsIn(node)).flatMap((pair) => {
      const [name, at] = [`${field}.${pair.key}`, pair.value];
      if (!childOf(at, 'command') && !childOf(at, 'url'))
        return partlyShown(field, name, at, ['enabled', 'disabled', 'extensions']);
      return field === 'formatter'
        ? program(field, name, at)
        : serversIn({ ...emptyMap(at), pairs: [pair] }, field);
    });
    // Any map under one of the last two also switches on all those that OpenCode brings itself.
    return node && field !== 'mcp'
      ? [...entries, setting(field, field, node, node.kind === 'map' || plainValue(node))]
      : entries;
  });
}

/** A plugin is a name, or a name and its options. */
function plugins(reading: Reading): Capability[] {
  const node = nodeAt(reading, 'plugin');
  return (node?.kind === 'list' ? node.items : []).flatMap((item) => {
    const [name, ...options] = item.kind === 'list' ? item.items : [item];
    if (name?.kind !== 'scalar') return [];
    return [
      { ...program('plugin', 'plugin', name), id: `plugin ${name.text}` },
      ...options.flatMap((each) => partlyShown('plugin', 'plugin', each, [])),
    ];
  });
}

/** Where the project's code is sent to, and where skills and references come from. */
function places(reading: Reading): Capability[] {
  const skills = nodeAt(reading, 'skills');
  return [
    ...(skills ? partlyShown('skills', 'skills', skills, ['paths', 'urls']) : []),
    ...['provider', 'reference', 'references'].flatMap((field) =>
      pairsIn(nodeAt(reading, field)).flatMap(({ key, value }) =>
        partlyShown(field, `${field}.${key}`, value, ['npm', 'baseURL', 'repository', 'branch', 'path']),
      ),
    ),
  ];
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

export function otherCapabilities(reading: Reading): Capability[] {
  return [programs, plugins, places, overlaps, includedFiles].flatMap((find) => find(reading));
}
