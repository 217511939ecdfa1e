// What a walk of the disk passes over: `.git`, and what git ignores and does not track, unless a host loads it.
import { childPath, holds, nameOf, type Reached } from '../core/file-tree.js';
import type { Skips } from '../engine/discover.js';
import type { Locator } from '../engine/locator.js';
import { HOSTS } from '../hosts/hosts.js';
import { ignoredIn, repositoryAround } from '../trees/git/ignored.js';

const USER_FOLDERS = HOSTS.flatMap(({ userFolder }) => userFolder ?? []);

const NOT_INSTALLED =
  'is skipped, since it also holds plugins that are not installed. Name it as a path to include it.';

/** `onNote` is called for a folder that a user may not expect to be skipped. */
export function skipsOnDisk(locator: Locator, onNote?: (path: string, remark: string) => void): Skips {
  /** By the root of each repository. Git is asked once for each. */
  const ignoredPaths = new Map<string, ReadonlySet<string> | undefined>();
  /** The root of the repository around each folder that is yet to be walked, by the folder's real path. */
  const roots = new Map<string, string | undefined>();
  /** The ignored folders that were entered all the same. Git does not name what they hold. */
  const entered = new Set<string>();

  return (folder, entries) => {
    const inherited = roots.has(folder.real) ? roots.get(folder.real) : repositoryAround(folder.real);
    const root = entries.has('.git') ? folder.real : inherited;
    if (root !== undefined && !ignoredPaths.has(root)) ignoredPaths.set(root, ignoredIn(root));
    const ignored = root === undefined ? undefined : ignoredPaths.get(root);
    const isInIgnored = entered.has(folder.path);

    return (entry) => {
      const name = nameOf(entry.path);
      if (name === '.git') return true;
      if (
        USER_FOLDERS.some(
          ({ marketplaceClones: { path, beside } }) => entries.has(beside) && path.test(entry.path),
        )
      ) {
        onNote?.(entry.path, NOT_INSTALLED);
        return true;
      }
      const isIgnored =
        isInIgnored || (ignored ? ignored.has(childPath(folder.real, name)) : name === 'node_modules');
      if (isIgnored && !mayBeLoaded(entry, locator)) return true;
      if (entry.kind !== 'folder') return false;
      if (isIgnored) entered.add(entry.path);
      if (holds(folder.real, entry.real) && entry.links === folder.links) roots.set(entry.real, root);
      return false;
    };
  };
}

/** Hosts do not read `.gitignore`, so whatever they may load is walked all the same. */
function mayBeLoaded(entry: Reached, locator: Locator): boolean {
  const { path } = entry;
  return (
    locator.mayBeLoaded(entry) ||
    (USER_FOLDERS.some(({ installedPlugins }) => installedPlugins.test(path)) &&
      nameOf(path) !== 'node_modules')
  );
}
