// What all the hosts' manifests have in common: where they say that a plugin's files lie.

import { withMeaning } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { defineProfile } from '../core/decoders/profile.js';
import { childOf, type MapNode, type Node } from '../core/header/tree.js';
import { descriptive } from './fields.js';
import type { Kind, ManifestFormat } from './host.js';
import type { DataReader } from './reader.js';

/** What a manifest says of one plugin. */
export interface Declaration {
  readonly name: string | undefined;
  /** Relative to the plugin. */
  readonly paths: readonly { readonly kind: Kind; readonly path: string; readonly name?: string }[];
  /** The kinds of which it gives the whole list. A marketplace's entry mostly adds to a plugin, and has none. */
  readonly setsKinds: readonly Kind[];
  /** Where the plugin lies, from the folder of the marketplace that lists it. */
  readonly listedAt?: string;
}

/** Each path costs a look at the disk. */
export const MAX_DECLARED_PATHS = 2000;

export const KINDS_BY_KEY: Readonly<Record<string, Kind>> = {
  skills: 'skill',
  commands: 'command',
  agents: 'agent',
  hooks: 'hooks',
  mcpServers: 'servers',
  lspServers: 'language-servers',
  monitors: 'monitors',
  'experimental.monitors': 'monitors',
  outputStyles: 'unread',
  workflows: 'unread',
};

/** It takes whatever can be made out, so that a mistake in a manifest hides none of the files that it names. */
export function declarationsIn(root: MapNode, kind: ManifestFormat['kind']): Declaration[] {
  if (kind === 'plugin') return [declarationOf(root, true)];
  return entriesOf(root).flatMap((entry) => {
    const strict = childOf(entry, 'strict');
    const declaration = declarationOf(entry, strict?.kind === 'scalar' && strict.value === false);
    return foldersOf(entry, root).map((listedAt) => ({ ...declaration, listedAt }));
  });
}

export function entriesOf(marketplace: MapNode): MapNode[] {
  const plugins = childOf(marketplace, 'plugins');
  return plugins?.kind === 'list' ? plugins.items.filter((item) => item.kind === 'map') : [];
}

/** Whether `pluginRoot` also applies to a source that starts with `./` is not documented, so both places count. */
export function foldersOf(entry: MapNode, marketplace: MapNode): string[] {
  const [source, pluginRoot] = [textAt(entry, 'source'), pluginRootOf(marketplace)];
  if (source === undefined) return [];
  const typed = pluginRoot === undefined ? [source] : [source, `${pluginRoot}/${source}`];
  return [...new Set(typed.flatMap((path) => innerPath(path) ?? []))];
}

export function pluginRootOf(marketplace: MapNode): string | undefined {
  return textAt(childOf(marketplace, 'metadata'), 'pluginRoot');
}

function declarationOf(plugin: MapNode, isWhole: boolean): Declaration {
  const paths = Object.entries(KINDS_BY_KEY).flatMap(([key, kind]) =>
    pathsUnder(plugin, key).flatMap(({ text, name }) => {
      const path = innerPath(text);
      return path === undefined ? [] : [{ kind, path, ...(name !== undefined && { name }) }];
    }),
  );
  const setsKinds = Object.entries(KINDS_BY_KEY).flatMap(([key, kind]) =>
    isWhole && childOf(plugin, key) ? [kind] : [],
  );
  return { name: textAt(plugin, 'name'), paths, setsKinds };
}

/** The paths under a key, which may be dotted: one, a list of them, or for commands a map of names to `{ source }`. */
export function pathsUnder(plugin: MapNode, key: string): { text: string; at: Node; name?: string }[] {
  const node = key
    .split('.')
    .reduce<Node | undefined>((map, name) => (map?.kind === 'map' ? childOf(map, name) : undefined), plugin);
  const named =
    node?.kind === 'map' && key === 'commands'
      ? node.pairs.map(({ key: name, value }) => ({ name, at: childOf(value, 'source') }))
      : (node?.kind === 'list' ? node.items : [node]).map((at) => ({ at }));
  return named
    .slice(0, MAX_DECLARED_PATHS)
    .flatMap(({ at, ...name }) =>
      at?.kind === 'scalar' && typeof at.value === 'string' ? [{ text: at.value, at, ...name }] : [],
    );
}

export function textAt(map: Node | undefined, key: string): string | undefined {
  const node = map?.kind === 'map' ? childOf(map, key) : undefined;
  return node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;
}

/** Without `.` and `..`, so the folder itself is the empty path. Gives `undefined` for a path that leaves it. */
export function innerPath(path: string): string | undefined {
  if (/^([a-z]:)?[/\\]/i.test(path)) return undefined;
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === '..' && names.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(name)) names.push(name);
  }
  return names.join('/');
}

/** The keys that only tell people about a plugin. */
export const DETAILS = Object.fromEntries(
  '$schema version description displayName author publisher homepage repository license keywords category tags logo'
    .split(' ')
    .map((key) => [key, descriptive(D.json)]),
);

/** For a host whose manifest we do not validate. It must be JSON, and the gate compares all but its details. */
export const ANY_MANIFEST: DataReader = {
  format: 'json',
  onRefusal: { code: 'invalid-manifest', happens: 'the plugin does not load' },
  profile: defineProfile({
    name: 'manifest',
    fields: {
      ...DETAILS,
      interface: descriptive(D.json),
      metadata: descriptive(D.json),
      name: withMeaning(D.json, { declares: 'identity' }),
      ...Object.fromEntries(
        ['skills', 'commands', 'agents'].map((key) => [
          key,
          withMeaning(D.json, { declares: 'definitions' }),
        ]),
      ),
      rules: D.json,
      hooks: withMeaning(D.json, { holds: 'hooks' }),
      mcpServers: withMeaning(D.json, { holds: 'servers' }),
    },
  }),
};

export function manifests(own: readonly string[], others: readonly string[] = []): ManifestFormat[] {
  return [...own, ...others].map((path) => ({
    path,
    kind: 'plugin',
    reader: ANY_MANIFEST,
    isOwn: own.includes(path),
  }));
}

export const CLAUDE_MANIFEST = '.claude-plugin/plugin.json';
export const CLAUDE_MARKETPLACE = '.claude-plugin/marketplace.json';
