// Finds out whether a folder is a plugin or a marketplace of some host, and which roots it then has.
import { toText } from '../core/diagnostics/text.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { contentOf, type FileTree, nameOf, pathBelow, type Reached } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import { parseSource } from '../core/source.js';
import type { Host, ManifestFormat, PluginFormat } from '../hosts/host.js';
import { type Declaration, declarationsIn } from '../hosts/manifests.js';
import { type PluginRoot, rootsOfPlugin } from '../hosts/plugin-roots.js';
import type { Folder } from './folder.js';
import { type HomeRoot, placed } from './homes.js';
import type { Policy } from './policy.js';

/** The plugins that a marketplace lists, by their folded paths below its folder. */
export interface Marketplace {
  readonly host: Host;
  readonly folder: string;
  readonly listed: ReadonlyMap<string | undefined, readonly Declaration[]>;
}

export interface Plugins {
  readonly roots: readonly HomeRoot[];
  readonly marketplaces: readonly Marketplace[];
}

/** The roots that a folder has as a plugin of any host, and the marketplaces in it. `above` are those further up. */
export function pluginsAt(
  folder: Folder,
  policy: Policy,
  above: readonly Marketplace[],
  isInOwnFolder: boolean,
): Plugins {
  const { path } = folder.reached;
  const roots: HomeRoot[] = [];
  const marketplaces: Marketplace[] = [];
  const declarationsOf = manifestReader(folder);

  for (const host of [...policy.hosts, ...policy.implied]) {
    if (!host.plugins) continue;
    const present = host.plugins.manifests.filter(
      (format) => (format.isOwn || policy.named.includes(host)) && folder.find(format.path).length > 0,
    );
    for (const format of present.filter(({ kind }) => kind === 'marketplace')) {
      const listed = groupBy(declarationsOf(format), ({ listedAt = '' }) => foldName(listedAt));
      marketplaces.push({ host, folder: path, listed });
      roots.push({ ...format, host, home: { folder: path }, standing: 'owner' });
    }

    const manifest = present.find(({ kind }) => kind === 'plugin');
    const entries = [...above, ...marketplaces]
      .filter((marketplace) => marketplace.host === host)
      .flatMap(({ folder: top, listed }) => listed.get(foldName(pathBelow(top, path))) ?? []);
    if (!manifest && entries.length === 0) continue;

    // A marketplace can list one folder as several plugins. The folder's own manifest goes with the first.
    const first = [...(manifest ? declarationsOf(manifest) : []), ...entries.slice(0, 1)];
    const isNew = newRootFilter();
    for (const declarations of [first, ...entries.slice(1).map((entry) => [entry])]) {
      const plugin = declarations.find(({ name }) => name !== undefined)?.name ?? nameOf(path);
      const home = { folder: path, plugin, isListed: entries.length > 0 };
      const standing = manifest?.isOwn === false ? 'guest' : 'owner';
      const own = [...(manifest ? [manifest] : []), ...rootsIn(folder, host.plugins, declarations)];
      for (const root of placed(own.filter(isNew), { host, home, standing }, policy)) roots.push(root);
    }
  }
  const isHome = isInOwnFolder || roots.some(({ home }) => home.plugin !== undefined);
  return { roots: isHome ? roots : [...roots, ...rootsWithoutManifest(folder, policy)], marketplaces };
}

function rootsIn(folder: Folder, format: PluginFormat, declarations: readonly Declaration[]): PluginRoot[] {
  return rootsOfPlugin(format, declarations, (name) => folder.has(foldName(name)));
}

/** Gives a filter that lets each root through only once. */
function newRootFilter(): (root: PluginRoot) => boolean {
  const seen = new Set<string>();
  return ({ path, kind, declared, replaced, holds }) =>
    seen.size < seen.add([path, kind, declared, replaced, holds].join('\0')).size;
}

/** A plugin needs no manifest, so its hooks give it away. Its definitions are left to the fallbacks. */
function rootsWithoutManifest(folder: Folder, policy: Policy): HomeRoot[] {
  const { path } = folder.reached;
  return policy.hosts.flatMap((host) => {
    if (!host.plugins?.signs?.some((sign) => folder.find(sign).length > 0)) return [];
    const standing = ['skills', 'commands', 'agents'].some((name) => folder.has(name)) ? 'owner' : 'guessed';
    const home = { folder: path, plugin: nameOf(path) };
    return rootsIn(folder, host.plugins, [])
      .filter(({ reader }) => reader.format !== undefined)
      .map((root): HomeRoot => ({ ...root, host, home, standing }));
  });
}

/** Gives a function that reads each of the folder's manifests once, however many hosts take it. */
function manifestReader(folder: Folder): (format: ManifestFormat) => Declaration[] {
  const known = new Map<string, Declaration[]>();
  return (format) => {
    const declarations =
      known.get(format.path) ??
      folder.find(format.path).flatMap((file) => readDeclarations(folder.tree, file, format));
    known.set(format.path, declarations);
    return declarations;
  };
}

function readDeclarations(tree: FileTree, file: Reached, { kind }: ManifestFormat): Declaration[] {
  const content = contentOf(tree, file, MAX_JSON_BYTES);
  const text = content.ok ? toText(content.value) : content;
  // A copy, since a name that is cut out of the text would keep all of it in memory.
  return text.ok
    ? structuredClone(declarationsIn(parseSource(text.value, 'json', new Set()).root, kind))
    : [];
}
