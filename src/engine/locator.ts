// The one answer to "which hosts load this file, and how".
import { succeed } from '../core/diagnostics/fault.js';
import {
  type Entries,
  type FileTree,
  holds,
  nameOf,
  parentPath,
  pathBelow,
  type Reached,
} from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import type { Home, Host, Role, Root, Skip } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import { CONFIGURATION, OWN_FOLDERS, PASSED_OVER } from '../hosts/unread.js';
import { Folder, type HomeRoot, type Marketplace, pluginsAt, rootsOfOwnFolder } from './homes.js';
import type { Policy } from './policy.js';

/** What lies at or above a folder. Most folders add nothing, and share their parent's. */
export interface Surroundings {
  /** Each has its roots by their folded paths. */
  readonly homes: readonly {
    readonly folder: string;
    readonly roots: ReadonlyMap<string, readonly HomeRoot[]>;
  }[];
  /** The roots that the folder lies in, each with the path of its own folder. */
  readonly entered: readonly (HomeRoot & { readonly folder: string })[];
  readonly marketplaces: readonly Marketplace[];
  /** The hosts whose own folders lie here or above. */
  readonly inUse: ReadonlySet<Host>;
  /** A host's own folder that it lies in, unless a skill, a plugin or another repository lies between. */
  readonly ownFolder?: Pick<HomeRoot, 'host' | 'home' | 'standing'> | undefined;
}

const NOTHING: Surroundings = { homes: [], entered: [], marketplaces: [], inUse: new Set() };

const REPLACED: Skip = {
  when: /^/,
  message:
    "This file is not loaded, because the plugin's manifest names other files in place of this folder.",
  hint: 'Add it to the manifest, or remove it.',
};

const MARKDOWN_BUT_README = /^(?!(.*\/)?readme\.md$).*\.md$/s;

/** A folder with none of these names is no plugin, and holds no host's own folder. */
const TELLING_NAME = /^(\.|hooks$|monitors$|plugin\.json$|gemini-extension\.json$)/;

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
  /** By the last name of their paths. */
  readonly #files: ReadonlyMap<string, readonly { readonly host: Host; readonly root: Root }[]>;

  constructor(tree: FileTree, policy: Policy, options: LocatorOptions = {}) {
    this.tree = tree;
    this.policy = policy;
    this.#options = options;
    const files = [...policy.hosts, ...policy.implied].flatMap((host) =>
      (host.files ?? []).map((root) => ({ host, root })),
    );
    this.#files = groupBy(files, ({ root }) => nameOf(root.path));
  }

  /** Whether the config ignores the file is for the caller to ask. */
  rolesOf(path: string): Role[] {
    const around = this.around(parentPath(path));
    const inRoots: Role[] = [];
    for (const root of around.entered) addRole(inRoots, root, root.folder, path);
    for (const root of rootsAt(around, path))
      if (!root.holds || root.declared) addRole(inRoots, root, path, path);

    const configured = this.policy.configuredRole(path);
    if (configured) return [{ ...inRoots.find(({ host }) => host === configured.host), ...configured, path }];
    if (inRoots.length > 0) return inRoots;

    const name = foldName(nameOf(path));
    const anywhere = this.#rolesAnywhere(path, name);
    if (anywhere.length > 0) return anywhere;
    if (around.ownFolder && CONFIGURATION.holds.test(name)) {
      const { reader } = CONFIGURATION;
      return [{ ...around.ownFolder, reader, profile: reader.profile, kind: 'unread', path }];
    }
    return around.entered.length > 0 ? [] : this.#fallbackRoles(path, name);
  }

  /** Whether a host loads this file from one of its roots, or may load something in this folder. */
  mayBeLoaded({ path, kind }: Reached): boolean {
    if (kind !== 'folder')
      return this.rolesOf(path).some(
        ({ project, home, skipped }) => (home ?? project) !== undefined && !skipped,
      );
    const { homes, entered } = this.around(parentPath(path));
    const leadsToRoot = ({ folder, roots }: Surroundings['homes'][number]): boolean => {
      const below = foldName(pathBelow(folder, path));
      return [...roots.keys()].some((root) => holds(below, root));
    };
    // What a skill's own folder holds is not loaded, and may be a large `node_modules`.
    const isInRoot = entered.some((root) => root.kind !== 'skill' || root.folder === parentPath(path));
    const name = foldName(nameOf(path));
    return (
      isInRoot ||
      homes.some(leadsToRoot) ||
      name === SHARED_FOLDER ||
      HOSTS.some(({ folders }) => folders.includes(name))
    );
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
    const above = parentPath(path) === path ? NOTHING : this.around(parentPath(path));
    const own = rootsOfOwnFolder(path, this.policy, above.inUse);
    const isTelling = above.marketplaces.length > 0 || folder.names.some((name) => TELLING_NAME.test(name));
    const plugins = isTelling
      ? pluginsAt(folder, this.policy, above.marketplaces, own.length > 0)
      : undefined;
    const added = [...own, ...(plugins?.roots ?? [])];
    const homes =
      added.length === 0
        ? above.homes
        : [...above.homes, { folder: path, roots: groupBy(added, (root) => foldName(root.path)) }];
    const entered = rootsAt({ homes }, path).flatMap((root) =>
      root.holds || root.declared ? [{ ...root, folder: path }] : [],
    );
    const inUse = this.#hostsInUse(folder, above.inUse, isTelling);

    const isOwnFolder = OWN_FOLDERS.includes(foldName(nameOf(path)));
    const owner = own.find(
      ({ standing }) =>
        standing === 'owner' || standing === 'doubtful' || foldName(nameOf(path)) === SHARED_FOLDER,
    );
    const endsOwnFolder =
      folder.has('.git') ||
      added.some(({ home }) => home.plugin !== undefined) ||
      entered.some(({ kind }) => kind === 'skill');
    const ownFolder = isOwnFolder
      ? owner && { host: owner.host, home: owner.home, standing: owner.standing }
      : endsOwnFolder
        ? undefined
        : above.ownFolder;

    const isAsAbove =
      added.length + entered.length === 0 && inUse === above.inUse && ownFolder === above.ownFolder;
    const marketplaces = [...above.marketplaces, ...(plugins?.marketplaces ?? [])];
    const surroundings = isAsAbove
      ? above
      : { homes, entered: [...above.entered, ...entered], marketplaces, inUse, ownFolder };
    this.#folders.set(path, surroundings);
    return surroundings;
  }

  #hostsInUse(folder: Folder, above: ReadonlySet<Host>, isTelling: boolean): ReadonlySet<Host> {
    const { others = [], boundary = this.policy.top } = this.#options;
    const { path } = folder.reached;
    if (!this.policy.isAuto || (!isTelling && others.length === 0 && path !== boundary)) return above;
    const versions = [folder, ...others.map((tree) => new Folder(tree, tree.resolve(path)))];
    const isHere = (host: Host, name: string): boolean =>
      versions.some((version) =>
        version
          .find(name)
          .some(
            (own) =>
              own.kind === 'folder' && (host.isInUse?.(name, new Folder(version.tree, own).names) ?? true),
          ),
      );
    const here = this.policy.hosts.filter((host) => host.folders.some((name) => isHere(host, name)));
    const startsAfresh = folder.has('.git') || holds(path, boundary);
    return here.length === 0 && (!startsAfresh || above.size === 0)
      ? above
      : new Set([...(startsAfresh ? [] : above), ...here]);
  }

  #rolesAnywhere(path: string, name: string): Role[] {
    return (this.#files.get(name) ?? []).flatMap(
      ({ host, root: { path: end, kind, reader, beside } }): Role[] => {
        const folder = end.split('/').reduce(parentPath, path);
        if (!foldName(path).endsWith(`/${end}`)) return [];
        if (beside && !beside.some((each) => this.tree.resolve(`${folder}/${each}`).kind === 'folder'))
          return [];
        const standing = this.policy.implied.includes(host) ? 'doubtful' : 'owner';
        return [{ host, reader, profile: reader.profile, standing, kind, path, project: folder }];
      },
    );
  }

  #fallbackRoles(path: string, name: string): Role[] {
    if (!/\.(md|json|yaml)$/.test(name)) return [];
    const { hosts, named, isAuto } = this.policy;
    const spelled = this.policy.fromTop(path);
    const folded = foldName(spelled);
    const roles = hosts.flatMap((host) =>
      host.fallbacks
        .filter((fallback) => (fallback.auto || named.includes(host)) && fallback.holds.test(folded))
        .filter(
          ({ reader }) =>
            (reader.format !== undefined || MARKDOWN_BUT_README.test(folded)) &&
            (isAuto || !isInOtherFolder(folded, host)),
        )
        .map(({ kind, reader, optional, skips }, index): Role => {
          const skipped = skips?.find(({ when }) => when.test(spelled));
          return {
            host,
            reader,
            profile: reader.profile,
            standing: index > 0 ? 'doubtful' : 'owner',
            kind,
            path,
            optional,
            skipped,
          };
        }),
    );
    const reader =
      isAuto && roles.length === 0 && PASSED_OVER.find((each) => each.holds.test(folded))?.reader;
    return reader
      ? [
          {
            host: undefined,
            reader,
            profile: reader.profile,
            standing: 'owner',
            kind: 'unread',
            path,
            optional: true,
          },
        ]
      : roles;
  }
}

function rootsAt({ homes }: Pick<Surroundings, 'homes'>, path: string): HomeRoot[] {
  return homes.flatMap(({ folder, roots }) => roots.get(foldName(pathBelow(folder, path))) ?? []);
}

/** `root` lies at `rootPath`, which is a folder above the file, or the file itself. */
function addRole(roles: Role[], found: HomeRoot, rootPath: string, path: string): void {
  const { host, reader, standing, kind, home, nameOf: naming, declared, replaced } = found;
  const below = pathBelow(rootPath, path);
  if (below !== '' && !found.holds?.test(foldName(below))) return;
  const skipped = replaced
    ? REPLACED
    : below === '' && declared
      ? undefined
      : found.skips?.find(({ when }) => when.test(below || nameOf(path)));
  const optional = found.optional || replaced;
  const project = projectOf(home);
  roles.push({
    host,
    reader,
    profile: reader.profile,
    standing,
    kind,
    path,
    home,
    project,
    root: rootPath,
    nameOf: naming,
    optional,
    skipped,
    isDeclared: declared,
  });
}

/** A plugin serves any project. */
function projectOf({ folder, plugin }: Home): string | undefined {
  return plugin === undefined ? parentPath(folder) : undefined;
}

/** A standard with no folder of its own applies in everyone's. */
function isInOtherFolder(path: string, { folders }: Host): boolean {
  const isOthers = (name: string): boolean =>
    !folders.includes(name) && (name === SHARED_FOLDER || HOSTS.some((host) => host.folders.includes(name)));
  return folders.length > 0 && path.split('/').some(isOthers);
}
