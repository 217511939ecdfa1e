// Finds the plugin that a folder is, and the roots that it or a host's own folder has.
import { toText } from '../core/diagnostics/text.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { contentOf, type FileTree, nameOf, pathBelow, type Reached, step } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import { parseSource } from '../core/source.js';
import type { Home, Host, ManifestFormat, Standing } from '../hosts/host.js';
import { type Declaration, declarationsIn } from '../hosts/manifests.js';
import { type PluginRoot, rootsOfPlugin } from '../hosts/plugin-roots.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import type { Policy } from './policy.js';

/** A root of one host in one home. */
export interface HomeRoot extends PluginRoot {
  readonly host: Host;
  readonly home: Home;
  readonly standing: Standing;
}

/** The plugins that a marketplace lists, by their folded paths below its folder. */
export interface Marketplace {
  readonly host: Host;
  readonly folder: string;
  readonly listed: ReadonlyMap<string | undefined, readonly Declaration[]>;
}

/** A folder with its entries, which are found by their folded names, as macOS and Windows find them. */
export class Folder {
  readonly tree: FileTree;
  readonly reached: Reached;
  readonly #entries: ReadonlyMap<string, readonly (readonly [string, 'file' | 'folder' | 'link'])[]>;

  constructor(
    tree: FileTree,
    reached: Reached,
    entries = reached.kind === 'folder' ? tree.list(reached.real) : undefined,
  ) {
    this.tree = tree;
    this.reached = reached;
    this.#entries = groupBy(entries?.ok ? entries.value : [], ([name]) => foldName(name));
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  /** Whatever stands at a folded path below it, in any spelling. */
  find(path: string): Reached[] {
    const slash = path.indexOf('/');
    const found = this.#entries.get(slash === -1 ? path : path.slice(0, slash));
    if (!found) return [];
    const entries = found.map(([name, kind]) => step(this.tree, this.reached, name, kind));
    return slash === -1
      ? entries
      : entries.flatMap((entry) =>
          entry.fault ? [] : new Folder(this.tree, entry).find(path.slice(slash + 1)),
        );
  }
}

/** The roots that lie in a folder such as `.claude`. `inUse` are the hosts whose own folders lie beside or above it. */
export function rootsOfOwnFolder(path: string, policy: Policy, inUse: ReadonlySet<Host>): HomeRoot[] {
  const name = foldName(nameOf(path));
  if (!name.startsWith('.')) return [];
  const readers = [...policy.hosts, ...policy.implied].filter(({ roots }) =>
    roots.some((root) => firstName(root.path) === name),
  );
  const isKnown = (host: Host): boolean => policy.named.includes(host) || inUse.has(host);
  const isForAll = name === SHARED_FOLDER && !readers.some(isKnown);
  const home = { folder: path };

  return readers.flatMap((host) => {
    const guest = policy.named.includes(host) ? 'guest' : inUse.has(host) || isForAll ? 'guessed' : undefined;
    const standing = host.folders.includes(name) ? 'owner' : guest;
    if (!standing) return [];
    const roots = host.roots.filter((root) => firstName(root.path) === name);
    return roots.flatMap((root) =>
      placed({ ...root, path: root.path.slice(name.length + 1) }, host, home, standing, policy),
    );
  });
}

function firstName(path: string): string | undefined {
  return path.split('/', 1)[0];
}

/** Of a host that only the config's `files` imply, `check` gets just the manifests and what they name. */
function placed(root: PluginRoot, host: Host, home: Home, standing: Standing, policy: Policy): HomeRoot[] {
  if (
    !policy.implied.includes(host) ||
    root.declared ||
    root.kind === 'plugin' ||
    root.kind === 'marketplace'
  )
    return [{ ...root, host, home, standing }];
  return root.reader.format === undefined ? [] : [{ ...root, host, home, standing: 'doubtful' }];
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
  const [roots, marketplaces]: [HomeRoot[], Marketplace[]] = [[], []];
  const parsed = new Map<string, Declaration[]>();

  for (const host of [...policy.hosts, ...policy.implied]) {
    if (!host.plugins) continue;
    const present = host.plugins.manifests.filter(
      (format) => (format.isOwn || policy.named.includes(host)) && folder.find(format.path).length > 0,
    );
    const declarationsOf = (format: ManifestFormat): Declaration[] => {
      const declarations =
        parsed.get(format.path) ??
        folder.find(format.path).flatMap((file) => readDeclarations(folder.tree, file, format));
      parsed.set(format.path, declarations);
      return declarations;
    };

    for (const format of present.filter(({ kind }) => kind === 'marketplace')) {
      const listed = groupBy(declarationsOf(format), ({ listedAt = '' }) => foldName(listedAt));
      marketplaces.push({ host, folder: path, listed });
      roots.push({ ...format, host, home: { folder: path }, standing: 'owner' });
    }
    const manifest = present.find(({ kind }) => kind === 'plugin');
    const [first, ...others] = [...above, ...marketplaces].flatMap((marketplace) =>
      marketplace.host === host
        ? (marketplace.listed.get(foldName(pathBelow(marketplace.folder, path))) ?? [])
        : [],
    );
    if (!manifest && !first) continue;

    const own = manifest ? declarationsOf(manifest) : [];
    const standing = manifest?.isOwn === false ? 'guest' : 'owner';
    const seen = new Set<string>();
    // A marketplace can list one folder as several plugins. The folder's own manifest goes with the first.
    for (const declarations of [first ? [...own, first] : own, ...others.map((entry) => [entry])]) {
      const plugin = declarations.find(({ name }) => name !== undefined)?.name ?? nameOf(path);
      const home = { folder: path, plugin, isListed: first !== undefined };
      const all: PluginRoot[] = rootsOfPlugin(host.plugins, declarations, (name) =>
        folder.has(foldName(name)),
      );
      for (const root of manifest ? [manifest, ...all] : all) {
        const identity =
          'isOwn' in root ? '' : [root.path, root.kind, root.declared, root.replaced, root.holds].join('\0');
        if (seen.size < seen.add(identity).size) roots.push(...placed(root, host, home, standing, policy));
      }
    }
  }
  const isPlugin = isInOwnFolder || roots.some(({ home }) => home.plugin !== undefined);
  return { roots: isPlugin ? roots : [...roots, ...rootsWithoutManifest(folder, policy)], marketplaces };
}

/** A plugin needs no manifest, so its hooks give it away. Its definitions are left to the fallbacks. */
function rootsWithoutManifest(folder: Folder, policy: Policy): HomeRoot[] {
  const { path } = folder.reached;
  return policy.hosts.flatMap((host) => {
    if (!host.plugins?.signs?.some((sign) => folder.find(sign).length > 0)) return [];
    const standing = ['skills', 'commands', 'agents'].some((name) => folder.has(name)) ? 'owner' : 'guessed';
    const home = { folder: path, plugin: nameOf(path) };
    return rootsOfPlugin(host.plugins, [], (name) => folder.has(foldName(name)))
      .filter(({ reader }) => reader.format !== undefined)
      .map((root): HomeRoot => ({ ...root, host, home, standing }));
  });
}

function readDeclarations(tree: FileTree, file: Reached, { kind }: ManifestFormat): Declaration[] {
  const content = contentOf(tree, file, MAX_JSON_BYTES);
  const text = content.ok ? toText(content.value) : content;
  // A copy, since a name that is cut out of the text would keep all of it in memory.
  return text.ok
    ? structuredClone(declarationsIn(parseSource(text.value, 'json', new Set()).root, kind))
    : [];
}
