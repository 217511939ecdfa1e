// Finds out whether a folder is a plugin or a marketplace of some host, and which roots it then has.
import { nameOf } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { sourceOfFile } from '../core/parsed-files.js';
import type { Home, Host, ManifestFormat, PluginFormat, Standing } from '../hosts/host.js';
import { type Declaration, declarationsIn } from '../hosts/manifests.js';
import { type PluginRoot, rootsOfPlugin } from '../hosts/plugin-roots.js';
import type { Folder } from './folder.js';
import type { Policy } from './policy.js';
import type { PlacedRoot } from './roots.js';

/** A plugin that a marketplace lists. As with a root, its `path` is folded, and gets shorter as a walk comes nearer. */
export interface Listing {
  readonly path: string;
  readonly host: Host;
  readonly declaration: Declaration;
}

interface Plugins {
  readonly roots: PlacedRoot[];
  /** Those that were given, and those of the folder's own marketplaces. */
  readonly listings: Listing[];
}

/** `given` are the listings of the marketplaces above. A host's own folder needs a manifest to be a plugin. */
export function pluginsAt(
  folder: Folder,
  policy: Policy,
  given: readonly Listing[],
  isHome: boolean,
): Plugins {
  const { path } = folder.reached;
  const found = policy.hosts.flatMap((host) => {
    const present = host.plugins?.manifests.filter((manifest) => folder.find(manifest.path).length > 0) ?? [];
    const counts = ({ isOwn }: ManifestFormat): boolean => isOwn || policy.named.includes(host);
    const marketplaces = present.filter((manifest) => manifest.kind === 'marketplace' && counts(manifest));
    const listings = given
      .filter((listing) => listing.host === host)
      .concat(marketplaces.flatMap((manifest) => listingsIn(folder, manifest, host)));
    const entries = listings.flatMap((listing) => (listing.path === '' ? listing.declaration : []));
    const manifest = present.find(({ kind }) => kind === 'plugin');
    const isPlugin = entries.length > 0 || (manifest !== undefined && counts(manifest));
    return host.plugins
      ? { host, format: host.plugins, marketplaces, listings, entries, manifest, isPlugin }
      : [];
  });

  const isAnyPlugin = found.some(({ isPlugin }) => isPlugin);
  const roots = found.flatMap(({ host, format, marketplaces, entries, manifest, isPlugin }) => {
    const place = (own: readonly PluginRoot[], home: Home, standing: Standing): PlacedRoot[] =>
      own.map((root) => ({ ...root, path: foldName(root.path), host, home, standing, project: undefined }));
    const ofMarketplace = place(marketplaces, { folder: path }, 'owner');

    // A host that takes another's manifest can load this plugin too, though nothing shows that it is meant to.
    if (isPlugin || (manifest && isAnyPlugin)) {
      const standing = !isPlugin ? 'doubtful' : manifest?.isOwn === false ? 'guest' : 'owner';
      const plugins = pluginsOf(folder, format, manifest, entries);
      return ofMarketplace.concat(plugins.flatMap(({ home, own }) => place(own, home, standing)));
    }
    // A plugin needs no manifest, so its hooks give it away. Its definitions are left to the fallbacks.
    if (isHome || !format.signs?.some((sign) => folder.find(sign).length > 0)) return ofMarketplace;
    const usual = rootsOfPlugin(format, [], (name) => folder.has(name));
    const hasDefinitions = usual.some(
      ({ reader, holds, path }) => !reader.format && holds && folder.has(path),
    );
    const standing = isAnyPlugin ? 'doubtful' : hasDefinitions ? 'owner' : 'guessed';
    const others = usual.filter(({ reader }) => reader.format !== undefined);
    return ofMarketplace.concat(place(others, { folder: path, plugin: nameOf(path) }, standing));
  });
  return { roots, listings: found.flatMap(({ listings }) => listings) };
}

/** A marketplace can list one folder as several plugins. The folder's own manifest goes with the first. */
function pluginsOf(
  folder: Folder,
  format: PluginFormat,
  manifest: ManifestFormat | undefined,
  entries: readonly Declaration[],
): { home: Home; own: PluginRoot[] }[] {
  const { path } = folder.reached;
  const first = [...(manifest ? declarationsOf(folder, manifest) : []), ...entries.slice(0, 1)];
  const seen = new Set<string>();
  const isNew = (root: PluginRoot): boolean => {
    const key = [root.path, root.kind, root.declared, root.replaced, root.holds].join('\0');
    return !seen.has(key) && Boolean(seen.add(key));
  };
  return [first, ...entries.slice(1).map((entry) => [entry])].map((declarations) => {
    const plugin = declarations.find(({ name }) => name !== undefined)?.name ?? nameOf(path);
    const roots = rootsOfPlugin(format, declarations, (name) => folder.has(name));
    const own = [...(manifest ? [manifest] : []), ...roots].filter(isNew);
    return { home: { folder: path, plugin, isListed: entries.length > 0 }, own };
  });
}

function listingsIn(folder: Folder, marketplace: ManifestFormat, host: Host): Listing[] {
  return declarationsOf(folder, marketplace).map((declaration) => ({
    path: foldName(declaration.listedAt ?? ''),
    host,
    declaration,
  }));
}

function declarationsOf(folder: Folder, { path, kind }: ManifestFormat): Declaration[] {
  return folder.find(path).flatMap((file) => {
    const source = sourceOfFile(folder.tree, file, 'json');
    // These are copied, since a name that is cut out of the text would keep all of the text in memory.
    return source ? structuredClone(declarationsIn(source.root, kind)) : [];
  });
}
