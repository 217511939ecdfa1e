// The one answer to "which hosts load this file, and how".
import { type Entries, type FileTree, nameOf, parentPath, type Reached } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import type { Host, Role } from '../hosts/host.js';
import { HOME_FOLDERS, HOSTS, NAMING_FILES, OWN_FOLDERS } from '../hosts/hosts.js';
import { entriesOf, Folder } from './folder.js';
import { hostsInUse } from './hosts-in-use.js';
import { type Listing, pluginsAt } from './plugins.js';
import { Policy } from './policy.js';
import {
  type EnteredRoot,
  fallbackRoles,
  isLikely,
  leftOutRoles,
  rolesInRoots,
  unlistedRoles,
} from './roles.js';
import {
  byFirstName,
  type HostRoot,
  type PlacedRoot,
  PROJECT_ROOTS,
  placeInProject,
  rootsInSettings,
} from './roots.js';

export interface LocatorOptions {
  /**
   * The versions of the project that this one is compared with. A host that is in use in one of them is in use here
   * too, and a file also gets a doubtful role from every other host that can load it.
   */
  readonly others?: readonly FileTree[];
  /** The folders above this one belong to no project, so a host's folder in the user's home does not put it in use. */
  readonly boundary?: string;
}

/** What a folder and those above it say of the files in it. Most folders add nothing, and share their parent's. */
interface Scope {
  /** The roots that it lies in. */
  readonly entered: readonly EnteredRoot[];
  /** The roots and the listed plugins below it, by the name of the entry that leads to them. */
  readonly roots: ReadonlyMap<string, readonly PlacedRoot[]>;
  readonly listings: ReadonlyMap<string, readonly Listing[]>;
  /** The host's own folder that it lies in, unless a skill, a plugin or another repository lies between. */
  readonly ownFolder: string | undefined;
  /** It lies in a host's folder, a plugin or a marketplace. */
  readonly isInHome: boolean;
}

const OUTSIDE: Scope = {
  entered: [],
  roots: new Map(),
  listings: new Map(),
  ownFolder: undefined,
  isInHome: false,
};

/** Only a folder with one of these names in it needs a closer look. */
const TELLING_NAMES = new Set(
  ['.git', ...NAMING_FILES, ...HOSTS.flatMap(({ plugins }) => plugins?.signs ?? [])].flatMap((path) =>
    path.split('/', 1),
  ),
);

/** Gives any path its roles, from what the folders above it hold. Each folder is looked at once. */
export class Locator {
  readonly tree: FileTree;
  readonly policy: Policy;
  readonly #options: LocatorOptions;
  readonly #scopes = new Map<string, Scope>();
  readonly #inUseAt: (folder: string) => readonly Host[];
  #auto: Locator | undefined;

  constructor(tree: FileTree, policy: Policy, options: LocatorOptions = {}) {
    const { others = [], boundary = policy.top } = options;
    this.tree = tree;
    this.policy = policy;
    this.#options = options;
    this.#inUseAt = policy.isAuto ? hostsInUse(policy.hosts, [tree, ...others], boundary) : () => [];
  }

  /** The config's `files` come first, and the fallbacks last. Whether the config ignores the file is for the caller to ask. */
  rolesOf(path: string): Role[] {
    const { tree, policy } = this;
    const { entered, ownFolder } = this.#scopeOf(parentPath(path));
    const atFile = this.#rootsThrough(path).filter(
      (root) => root.path === '' && (!root.holds || root.declared),
    );
    const isInUse = (host: Host): boolean =>
      policy.named.includes(host) || this.#inUseAt(parentPath(path)).includes(host);
    const roles = rolesInRoots(
      tree,
      [...entered, ...atFile.map((root) => ({ ...root, folder: path }))],
      path,
      isInUse,
    );

    const configured = policy.configuredRole(path);
    if (configured) {
      const place = roles.find((role) => role.host === configured.host && isLikely(role));
      // The config can say how a host reads a file. It cannot keep the folder's own host from loading it.
      const owners = place ? [] : roles.filter(({ standing }) => standing === 'owner');
      return [{ ...place, ...configured, path }, ...owners.map(asDoubtful)];
    }
    roles.push(...unlistedRoles(policy, path, ownFolder, roles));
    if (!roles.some(isLikely) && !entered.some(isLikely)) {
      const fallbacks = fallbackRoles(policy, path);
      return [...(fallbacks.length > 0 ? fallbacks : this.#rolesInOtherHosts(path)), ...roles];
    }
    // A manifest for one host must not hide a file from another host, which would load it if that manifest were not there.
    const dependsOnManifest = (root: PlacedRoot): boolean =>
      root.project === undefined || root.declared === true;
    if (!this.#options.others || ![...entered, ...atFile].some(dependsOnManifest)) return roles;
    const hidden = fallbackRoles(policy, path).filter(
      ({ host }) => host && !roles.some((role) => role.host === host),
    );
    return [...roles, ...hidden.map(asDoubtful)];
  }

  /** A named preset leaves other hosts' files unread, but must not pass over them in silence. */
  #rolesInOtherHosts(path: string): Role[] {
    const { tree, policy } = this;
    const mayBeOfHost = /(^|\/)\./.test(policy.fromTop(path)) || PROJECT_ROOTS.has(foldName(nameOf(path)));
    if (policy.isAuto || !mayBeOfHost || policy.ignores(path)) return [];
    this.#auto ??= new Locator(tree, new Policy({ preset: 'auto' }, policy.top), this.#options);
    return leftOutRoles(this.#auto.rolesOf(path), path);
  }

  /** Whether a host loads this file from one of its roots, or may load something in this folder. */
  mayBeLoaded({ path, kind }: Reached): boolean {
    if (kind !== 'folder')
      return this.rolesOf(path).some(({ root, skipped }) => root !== undefined && !skipped);
    const [parent, name] = [parentPath(path), foldName(nameOf(path))];
    const { entered, listings } = this.#scopeOf(parent);
    // What a skill's own folder holds is not loaded, and may be a large `node_modules`.
    const isInRoot = entered.some(
      (root) =>
        root.folder === parent || (root.kind === 'sidecar' ? name === 'agents' : root.kind !== 'skill'),
    );
    return isInRoot || HOME_FOLDERS.has(name) || listings.has(name) || this.#rootsThrough(path).length > 0;
  }

  /** Whether the path lies in a host's folder, a plugin or a marketplace. */
  isInHome(path: string): boolean {
    return this.#scopeOf(parentPath(path)).isInHome;
  }

  around(path: string): { homes: string[] } {
    return { homes: this.#scopeOf(path).isInHome ? [path] : [] };
  }

  /** A walk calls this for each folder that it lists, which spares a second listing. */
  notice(folder: Reached, entries: Entries): void {
    if (!this.#scopes.has(folder.path)) this.#enter(folder, entries);
  }

  #scopeOf(path: string): Scope {
    const known = this.#scopes.get(path);
    if (known) return known;
    const folder = this.tree.resolve(path);
    return this.#enter(folder, entriesOf(this.tree, folder));
  }

  /** The roots that lie at this path or below it, each with the rest of its own path. */
  #rootsThrough(path: string): readonly PlacedRoot[] {
    const [parent, name] = [parentPath(path), foldName(nameOf(path))];
    if (parent === path) return [];
    const known = this.#scopeOf(parent).roots.get(name) ?? [];
    const usual = PROJECT_ROOTS.get(name);
    return usual ? known.concat(this.#place(usual, parent, nameOf(path))) : known;
  }

  #place(roots: readonly HostRoot[], project: string, name: string): PlacedRoot[] {
    return this.#wanted(placeInProject(roots, project, name, this.policy, () => this.#inUseAt(project)));
  }

  #wanted(roots: PlacedRoot[]): PlacedRoot[] {
    return this.#options.others ? roots : roots.filter(isLikely);
  }

  #enter(reached: Reached, entries: Entries): Scope {
    const { path } = reached;
    const name = foldName(nameOf(path));
    const above = parentPath(path) === path ? OUTSIDE : this.#scopeOf(parentPath(path));
    const [given, listed] = [this.#rootsThrough(path), above.listings.get(name) ?? []];
    const isTelling =
      listed.length > 0 || [...entries.keys()].some((entry) => TELLING_NAMES.has(foldName(entry)));
    const isPlain = !isTelling && given.length === 0 && !HOME_FOLDERS.has(name);
    const scope = isPlain
      ? above.roots.size + above.listings.size === 0
        ? above
        : { ...above, roots: OUTSIDE.roots, listings: OUTSIDE.listings }
      : this.#scopeWith(new Folder(this.tree, reached, entries), above, given, listed);
    this.#scopes.set(path, scope);
    return scope;
  }

  #scopeWith(folder: Folder, above: Scope, given: readonly PlacedRoot[], listed: readonly Listing[]): Scope {
    const { path } = folder.reached;
    const name = foldName(nameOf(path));
    const plugins = pluginsAt(folder, this.policy, listed, HOME_FOLDERS.has(name));
    const roots = byFirstName([...given, ...this.#wanted(plugins.roots)]);
    for (const [first, named] of byFirstName(rootsInSettings(folder, this.policy.hosts)))
      roots.set(first, [...(roots.get(first) ?? []), ...this.#place(named, path, first)]);

    const here = (roots.get('') ?? []).filter((root) => root.holds || root.declared);
    // A folder that a setting names takes the place of the host's usual folder around it.
    const isKept = ({ host, kind }: PlacedRoot): boolean =>
      !here.some(
        (root) => root.declared && root.project !== undefined && root.host === host && root.kind === kind,
      );
    const isPlugin = plugins.roots.some(({ home }) => home?.plugin !== undefined);
    const endsOwnFolder = folder.has('.git') || isPlugin || here.some(({ kind }) => kind === 'skill');
    return {
      entered: [...above.entered.filter(isKept), ...here.map((root) => ({ ...root, folder: path }))],
      roots,
      listings: byFirstName(plugins.listings.filter((listing) => listing.path !== '')),
      ownFolder: OWN_FOLDERS.includes(name) ? path : endsOwnFolder ? undefined : above.ownFolder,
      isInHome: above.isInHome || HOME_FOLDERS.has(name) || plugins.roots.length > 0,
    };
  }
}

function asDoubtful(role: Role): Role {
  return { ...role, standing: 'doubtful' };
}
