// Finds out whether a folder is a plugin or a marketplace of some host, and which roots it then has.
import { nameOf } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { sourceOfFile } from '../core/parsed-files.js';
import { uniqueBy } from '../core/unique-by.js';
import type { Home, Host, ManifestFormat, PluginFormat, Standing } from '../hosts/host.js';
import { HOME_FOLDERS } from '../hosts/hosts.js';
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

/** What one host finds in a folder. */
interface Found {
  readonly host: Host;
  readonly format: PluginFormat;
  /** The first that it takes, which may be another host's. */
  readonly manifest: ManifestFormat | undefined;
  readonly marketplaces: readonly ManifestFormat[];
  /** From these marketplaces and from those above. */
  readonly listings: readonly Listing[];
  readonly isPlugin: boolean;
}

/**
 * Gives the roots of the folder's plugins, and the plugins that are listed below it. `given` are the listings of the
 * marketplaces above. Only the gate asks for the doubtful roots.
 */
export function pluginsAt(
  folder: Folder,
  policy: Policy,
  given: readonly Listing[],
  withDoubtful: boolean,
): { roots: PlacedRoot[]; listings: Listing[] } {
  const all = policy.hosts.flatMap((host) => foundBy(host, folder, policy.named.includes(host), given) ?? []);
  const isAnyPlugin = all.some(({ isPlugin }) => isPlugin);
  const roots = all.flatMap((found) => {
    const { host, manifest, marketplaces, isPlugin } = found;
    const own = place(marketplaces, host, { folder: folder.reached.path }, 'owner');
    if (isPlugin)
      return own.concat(rootsAsPlugin(folder, found, manifest?.isOwn === false ? 'guest' : 'owner'));
    if (!isAnyPlugin) return own.concat(rootsWithoutManifest(folder, found));
    // This host may be able to load another's plugin, though nothing shows that it is meant to.
    if (!withDoubtful) return own;
    return own.concat(
      manifest ? rootsAsPlugin(folder, found, 'doubtful') : rootsWithoutManifest(folder, found, 'doubtful'),
    );
  });
  return { roots, listings: all.flatMap(({ listings }) => listings.filter(({ path }) => path !== '')) };
}

function foundBy(host: Host, folder: Folder, isNamed: boolean, given: readonly Listing[]): Found | undefined {
  if (!host.plugins) return undefined;
  const present = host.plugins.manifests.filter(({ path }) => folder.find(path).length > 0);
  const marketplaces = present.filter(({ kind, isOwn }) => kind === 'marketplace' && (isOwn || isNamed));
  const listings = marketplaces
    .flatMap((marketplace) => declarationsOf(folder, marketplace))
    .map((declaration) => ({ path: foldName(declaration.listedAt ?? ''), host, declaration }));
  const all = [...given.filter((listing) => listing.host === host), ...listings];
  const manifest = present.find(({ kind }) => kind === 'plugin');
  const isPlugin =
    (manifest !== undefined && (manifest.isOwn || isNamed)) || all.some(({ path }) => path === '');
  return { host, format: host.plugins, manifest, marketplaces, listings: all, isPlugin };
}

/** A marketplace can list one folder as several plugins. The folder's own manifest goes with the first. */
function rootsAsPlugin(
  folder: Folder,
  { host, format, manifest, listings }: Found,
  standing: Standing,
): PlacedRoot[] {
  const { path } = folder.reached;
  const entries = listings.flatMap((listing) => (listing.path === '' ? listing.declaration : []));
  const first = [...(manifest ? declarationsOf(folder, manifest) : []), ...entries.slice(0, 1)];
  const roots = [first, ...entries.slice(1).map((entry) => [entry])].flatMap((declarations) => {
    const plugin = declarations.find(({ name }) => name !== undefined)?.name ?? nameOf(path);
    const own = rootsOfPlugin(format, declarations, (name) => folder.has(name));
    const home = { folder: path, plugin, isListed: entries.length > 0 };
    return place(manifest ? [manifest, ...own] : own, host, home, standing);
  });
  return uniqueBy(roots, (root) =>
    [root.path, root.kind, root.declared, root.replaced, root.holds].join('\0'),
  );
}

/** A plugin needs no manifest, so its hooks give it away. Its definitions are left to the fallbacks. */
function rootsWithoutManifest(folder: Folder, { host, format }: Found, standing?: Standing): PlacedRoot[] {
  const { path } = folder.reached;
  const hasSign = format.signs?.some((sign) => folder.find(sign).length > 0);
  const name = foldName(nameOf(path));
  const holdsManifest = format.manifests.some((manifest) => manifest.path.startsWith(`${name}/`));
  if (!hasSign || HOME_FOLDERS.has(name) || holdsManifest) return [];
  const roots = rootsOfPlugin(format, [], (entry) => folder.has(entry));
  const hasDefinitions = roots.some(
    (root) => root.reader.format === undefined && root.holds && folder.has(root.path),
  );
  const others = roots.filter(({ reader }) => reader.format !== undefined);
  return place(
    others,
    host,
    { folder: path, plugin: nameOf(path) },
    standing ?? (hasDefinitions ? 'owner' : 'guessed'),
  );
}

function place(roots: readonly PluginRoot[], host: Host, home: Home, standing: Standing): PlacedRoot[] {
  return roots.map((root) => ({
    ...root,
    path: foldName(root.path),
    host,
    home,
    standing,
    project: undefined,
  }));
}

function declarationsOf(folder: Folder, { path, kind }: ManifestFormat): Declaration[] {
  return folder.find(path).flatMap((file) => {
    const source = sourceOfFile(folder.tree, file, 'json');
    // These are copied, since a name that is cut out of the text would keep all of the text in memory.
    return source ? structuredClone(declarationsIn(source.root, kind)) : [];
  });
}
