// The one answer to "which hosts load this file, and how".
import { type Entries, type FileTree, nameOf, parentPath, type Reached } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { type Host, isDefinition, type Role } from '../hosts/host.js';
import { HOME_FOLDERS, HOSTS, NAMING_FILES, OWN_FOLDERS } from '../hosts/hosts.js';
import { entriesOf, Folder } from './folder.js';
import { hostsInUse, type InUse } from './hosts-in-use.js';
import { type Listing, pluginsAt } from './plugins.js';
import { Policy } from './policy.js';
import {
  asDoubtful,
  configuredRoles,
  type EnteredRoot,
  fallbackRoles,
  isLikely,
  isOwner,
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
  readonly #inUseAt: (folder: string) => InUse;
  #auto: Locator | undefined;

  constructor(tree: FileTree, policy: Policy, options: LocatorOptions = {}) {
    const { others = [], boundary = policy.top } = options;
    this.tree = tree;
    this.policy = policy;
    this.#options = options;
    this.#inUseAt = hostsInUse(policy.isAuto ? policy.hosts : [], [tree, ...others], boundary);
  }

  /** The config's `files` come first, and the fallbacks last. Whether the config ignores the file is for the caller to ask. */
  rolesOf(path: string): Role[] {
    const { tree, policy } = this;
    const parent = parentPath(path);
    const { entered, ownFolder } = this.#scopeOf(parent);
    const atFile = this.#rootsThrough(path).filter(isFileRoot);
    const roots = [...entered, ...atFile.map((root) => ({ ...root, folder: path }))];
    const isInUse = (host: Host): boolean => policy.named.includes(host) || this.#inUseAt(parent).has(host);
    const roles = rolesInRoots(tree, roots, path, isInUse);

    const configured = policy.configuredRole(path);
    if (configured) return configuredRoles(configured, path, roles);
    roles.push(...unlistedRoles(policy, path, ownFolder, roles));
    if (!roles.some(isLikely) && !entered.some(isLikely)) {
      const fallbacks = fallbackRoles(policy, path);
      return [...(fallbacks.length > 0 ? fallbacks : leftOutRoles(this.#rolesUnderAuto(path))), ...roles];
    }
    if (!this.#options.others) return roles;

    // The gate also gets the hosts that would have the file, were it not for another host's manifest or for the preset.
    const hidden = [
      ...(roots.some(({ project, declared }) => project === undefined || declared)
        ? fallbackRoles(policy, path)
        : []),
      ...(roles.some(isOwner)
        ? []
        : this.#rolesUnderAuto(path).filter((role) => isOwner(role) && !isDefinition(role))),
    ].filter(({ host }) => host && !roles.some((role) => role.host === host));
    return [...roles, ...hidden.map(asDoubtful)];
  }

  /** A named preset leaves other hosts' files unread, but must not pass over them in silence. */
  #rolesUnderAuto(path: string): Role[] {
    const { tree, policy } = this;
    if (policy.isAuto) return [];
    const mayBeOfHost = /(^|\/)\./.test(policy.fromTop(path)) || PROJECT_ROOTS.has(foldName(nameOf(path)));
    if (!mayBeOfHost || policy.ignores(path)) return [];
    this.#auto ??= new Locator(tree, new Policy({ preset: 'auto' }, policy.top), this.#options);
    return this.#auto.rolesOf(path);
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
    const placed = placeInProject(roots, project, name, this.policy, () => this.#inUseAt(project));
    return this.#options.others ? placed : placed.filter(isLikely);
  }

  #enter(reached: Reached, entries: Entries): Scope {
    const { path } = reached;
    const name = foldName(nameOf(path));
    const above = parentPath(path) === path ? OUTSIDE : this.#scopeOf(parentPath(path));
    const [given, listed] = [this.#rootsThrough(path), above.listings.get(name) ?? []];
    const isPlain = given.length + listed.length === 0 && !HOME_FOLDERS.has(name) && !hasTellingName(entries);
    const scope = isPlain
      ? inherited(above)
      : this.#scopeWith(new Folder(this.tree, reached, entries), above, given, listed);
    this.#scopes.set(path, scope);
    return scope;
  }

  #scopeWith(folder: Folder, above: Scope, given: readonly PlacedRoot[], listed: readonly Listing[]): Scope {
    const { path } = folder.reached;
    const name = foldName(nameOf(path));
    const plugins = pluginsAt(folder, this.policy, listed, this.#options.others !== undefined);
    const roots = byFirstName([...given, ...plugins.roots]);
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
      listings: byFirstName(plugins.listings),
      ownFolder: OWN_FOLDERS.includes(name) ? path : endsOwnFolder ? undefined : above.ownFolder,
      isInHome: above.isInHome || HOME_FOLDERS.has(name) || plugins.roots.length > 0,
    };
  }
}

function hasTellingName(entries: Entries): boolean {
  for (const name of entries.keys()) if (TELLING_NAMES.has(foldName(name))) return true;
  return false;
}

/** The scope of a folder that adds nothing, and that leads to no root. */
function inherited(above: Scope): Scope {
  const { roots, listings } = OUTSIDE;
  return above.roots.size + above.listings.size === 0 ? above : { ...above, roots, listings };
}

function isFileRoot({ path, holds, declared }: PlacedRoot): boolean {
  return path === '' && (!holds || declared === true);
}
