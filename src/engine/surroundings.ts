// What lies at or above a folder and decides how the files in it are loaded.
import { holds, nameOf, pathBelow } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';
import type { Host } from '../hosts/host.js';
import { SHARED_FOLDER } from '../hosts/skills.js';
import { OWN_FOLDERS } from '../hosts/unread.js';
import type { Folder } from './folder.js';
import { type HomeRoot, rootsOfOwnFolder } from './homes.js';
import { type Marketplace, pluginsAt } from './plugins.js';
import type { Policy } from './policy.js';

/** Most folders add nothing, and share their parent's. */
export interface Surroundings {
  /** The hosts' own folders and the plugins, each with its roots by their folded paths. */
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

export const NO_SURROUNDINGS: Surroundings = { homes: [], entered: [], marketplaces: [], inUse: new Set() };

/** A folder with none of these names in it is no plugin, so most folders need no closer look. */
const SIGN_OF_PLUGIN = /^(\.|hooks$|monitors$|plugin\.json$|gemini-extension\.json$)/;

/** `above` are the surroundings of the folder's parent. */
export function surroundingsOf(
  folder: Folder,
  above: Surroundings,
  inUse: ReadonlySet<Host>,
  policy: Policy,
): Surroundings {
  const { path } = folder.reached;
  const own = rootsOfOwnFolder(path, policy, above.inUse);
  const mayBePlugin = above.marketplaces.length > 0 || folder.names.some((name) => SIGN_OF_PLUGIN.test(name));
  const plugins = mayBePlugin ? pluginsAt(folder, policy, above.marketplaces, own.length > 0) : undefined;

  const added = [...own, ...(plugins?.roots ?? [])];
  const homes =
    added.length === 0
      ? above.homes
      : [...above.homes, { folder: path, roots: groupBy(added, (root) => foldName(root.path)) }];
  const entered = rootsAt(homes, path)
    .filter((root) => root.holds || root.declared)
    .map((root) => ({ ...root, folder: path }));

  const endsOwnFolder =
    folder.has('.git') ||
    added.some(({ home }) => home.plugin !== undefined) ||
    entered.some(({ kind }) => kind === 'skill');
  const name = foldName(nameOf(path));
  const ownFolder = OWN_FOLDERS.includes(name)
    ? ownerOf(name, own)
    : endsOwnFolder
      ? undefined
      : above.ownFolder;

  if (added.length + entered.length === 0 && inUse === above.inUse && ownFolder === above.ownFolder)
    return above;
  const marketplaces = [...above.marketplaces, ...(plugins?.marketplaces ?? [])];
  return { homes, entered: [...above.entered, ...entered], marketplaces, inUse, ownFolder };
}

/** The shared folder has no owner, so the first host that reads it stands in. */
function ownerOf(name: string, roots: readonly HomeRoot[]): Surroundings['ownFolder'] {
  const root = roots.find(({ host }) => name === SHARED_FOLDER || host.folders.includes(name));
  return root && { host: root.host, home: root.home, standing: root.standing };
}

/** The roots whose path is just this one. */
export function rootsAt(homes: Surroundings['homes'], path: string): HomeRoot[] {
  return homes.flatMap(({ folder, roots }) => roots.get(foldName(pathBelow(folder, path))) ?? []);
}

/** Whether a root lies at this path or below it. */
export function leadsToRoot(homes: Surroundings['homes'], path: string): boolean {
  return homes.some(({ folder, roots }) => {
    const below = foldName(pathBelow(folder, path));
    return [...roots.keys()].some((root) => holds(below, root));
  });
}
