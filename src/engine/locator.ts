// The one answer to "which hosts load this file, and how".
import { succeed } from '../core/diagnostics/fault.js';
import { type Entries, type FileTree, holds, nameOf, parentPath, type Reached } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import type { Host, Role, Root } from '../hosts/host.js';
import { CONFIGURATION, unread } from '../hosts/unread.js';
import { Folder } from './folder.js';
import { hasOwnFolder } from './homes.js';
import { Policy } from './policy.js';
import {
  fallbackRoles,
  isFolderOfHosts,
  leftOutRoles,
  readWith,
  roleAnywhere,
  rolesInRoots,
} from './roles.js';
import { leadsToRoot, NO_SURROUNDINGS, rootsAt, type Surroundings, surroundingsOf } from './surroundings.js';

const EDITOR = unread('.vscode/settings.json', "sets what the editor's chat may do", undefined, {
  format: 'jsonc',
  keep: (key, path) => path.length > 0 || /^(chat|github\.copilot|github$|mcp)(\.|$)/.test(key),
});

export interface LocatorOptions {
  /** Other versions of the project. A host that is in use in one of them is in use here too. */
  readonly others?: readonly FileTree[];
  /** The folders above this one belong to no project, so `~/.codex` does not put Codex in use. */
  readonly boundary?: string;
}

/** Gives any path its roles, from what the folders above it hold. Each folder is looked at once. */
export class Locator {
  readonly tree: FileTree;
  readonly policy: Policy;
  readonly #options: LocatorOptions;
  readonly #folders = new Map<string, Surroundings>();
  /** The files that hosts read wherever they lie, by their names. */
  readonly #files: ReadonlyMap<string, readonly { readonly host: Host; readonly root: Root }[]>;
  #auto: Locator | undefined;

  constructor(tree: FileTree, policy: Policy, options: LocatorOptions = {}) {
    this.tree = tree;
    this.policy = policy;
    this.#options = options;
    const files = [...policy.hosts, ...policy.implied].flatMap((host) =>
      [...host.roots, ...(host.skillLocations ? [EDITOR] : [])]
        .filter(({ path }) => !isFolderOfHosts(path.split('/', 1)[0] ?? ''))
        .map((root) => ({ host, root })),
    );
    this.#files = groupBy(files, ({ root }) => nameOf(root.path));
  }

  /** The config's `files` come first, and the fallbacks last. Whether the config ignores the file is for the caller to ask. */
  rolesOf(path: string): Role[] {
    const { tree, policy } = this;
    const { homes, entered, inUse, ownFolder } = this.around(parentPath(path));
    const atFile = rootsAt(homes, path)
      .filter((root) => !root.holds || root.declared)
      .map((root) => ({ ...root, folder: path }));
    const inRoots = rolesInRoots(tree, [...entered, ...atFile], path);

    const configured = policy.configuredRole(path);
    if (configured) return [{ ...inRoots.find(({ host }) => host === configured.host), ...configured, path }];

    // One host's plugin may be another's project, and then both read its `.mcp.json`.
    const alsoReads = (host: Host): boolean =>
      inRoots.length === 0 ||
      ((inUse.has(host) || policy.named.includes(host)) && !inRoots.some((role) => role.host === host));
    const name = foldName(nameOf(path));
    const anywhere = (this.#files.get(name) ?? [])
      .filter(({ host }) => alsoReads(host))
      .flatMap(({ host, root }) => roleAnywhere(tree, policy, host, root, path) ?? []);
    if (inRoots.length + anywhere.length > 0) return [...inRoots, ...anywhere];
    if (ownFolder && CONFIGURATION.holds.test(name))
      return [{ ...ownFolder, ...readWith(CONFIGURATION.reader), kind: 'unread', path }];
    if (entered.length > 0) return [];
    const fallbacks = fallbackRoles(policy, path);
    return fallbacks.length > 0 ? fallbacks : this.#rolesInOtherHosts(path);
  }

  /** A named preset leaves other hosts' files unread, but must not pass over them in silence. Their paths have a dot folder or file. */
  #rolesInOtherHosts(path: string): Role[] {
    const { tree, policy } = this;
    if (policy.isAuto || policy.named.length === 0 || !/(^|\/)\./.test(policy.fromTop(path))) return [];
    if (policy.ignores(path)) return [];
    this.#auto ??= new Locator(tree, new Policy({ preset: 'auto' }, policy.top), this.#options);
    return leftOutRoles(this.#auto.rolesOf(path), path);
  }

  /** Whether a host loads this file from one of its roots, or may load something in this folder. */
  mayBeLoaded({ path, kind }: Reached): boolean {
    if (kind !== 'folder')
      return this.rolesOf(path).some(
        ({ project, home, skipped }) => (home ?? project) !== undefined && !skipped,
      );
    const { homes, entered } = this.around(parentPath(path));
    // What a skill's own folder holds is not loaded, and may be a large `node_modules`.
    const isInRoot = entered.some(
      (root) => (root.kind !== 'skill' && root.kind !== 'sidecar') || root.folder === parentPath(path),
    );
    const isOfSidecar =
      foldName(nameOf(path)) === 'agents' && entered.some((root) => root.kind === 'sidecar');
    return isInRoot || isOfSidecar || leadsToRoot(homes, path) || isFolderOfHosts(foldName(nameOf(path)));
  }

  around(path: string): Surroundings {
    return this.#folders.get(path) ?? this.#enter(new Folder(this.tree, this.tree.resolve(path)));
  }

  /** Spares `around` a second listing of a folder that a walk has just listed. */
  notice(folder: Reached, entries: Entries): void {
    if (!this.#folders.has(folder.path)) this.#enter(new Folder(this.tree, folder, succeed(entries)));
  }

  #enter(folder: Folder): Surroundings {
    const { path } = folder.reached;
    const above = parentPath(path) === path ? NO_SURROUNDINGS : this.around(parentPath(path));
    const surroundings = surroundingsOf(folder, above, this.#hostsInUse(folder, above.inUse), this.policy);
    this.#folders.set(path, surroundings);
    return surroundings;
  }

  /** Gives `above` itself if the folder changes nothing. */
  #hostsInUse(folder: Folder, above: ReadonlySet<Host>): ReadonlySet<Host> {
    if (!this.policy.isAuto) return above;
    const { others = [], boundary = this.policy.top } = this.#options;
    const { path } = folder.reached;
    const versions = [folder, ...others.map((tree) => new Folder(tree, tree.resolve(path)))];
    const here = this.policy.hosts.filter((host) => versions.some((version) => hasOwnFolder(version, host)));
    // A repository of its own does not use the hosts of the folders around it.
    const inherited =
      above.size > 0 && (folder.has('.git') || holds(path, boundary)) ? new Set<Host>() : above;
    return here.length === 0 ? inherited : new Set([...inherited, ...here]);
  }
}
