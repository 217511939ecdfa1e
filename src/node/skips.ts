// What a walk of the disk passes over: `.git`, and what git ignores and does not track, unless a host loads it.
import { childPath, holds, nameOf } from '../core/file-tree.js';
import type { Skips } from '../engine/discover.js';
import type { Locator } from '../engine/locator.js';
import { ignoredIn, repositoryAround } from '../trees/git/ignored.js';

interface Repository {
  readonly ignored: ReadonlySet<string> | undefined;
}

export function skipsOnDisk(locator: Locator): Skips {
  const repositories = new Map<string | undefined, Repository>();
  /** By the real path of each folder that was walked. */
  const around = new Map<string, string | undefined>();
  /** The ignored folders that were entered all the same. */
  const entered = new Set<string>();

  const repositoryAt = (root: string | undefined): Repository => {
    const repository = repositories.get(root) ?? {
      ignored: root === undefined ? undefined : ignoredIn(root),
    };
    repositories.set(root, repository);
    return repository;
  };

  return (folder, entries) => {
    const inherited = around.has(folder.real) ? around.get(folder.real) : repositoryAround(folder.real);
    const root = entries.has('.git') ? folder.real : inherited;
    const { ignored } = repositoryAt(root);
    const isInIgnored = entered.has(folder.path);

    return (entry) => {
      const name = nameOf(entry.path);
      if (name === '.git') return true;
      const isIgnored =
        isInIgnored || (ignored ? ignored.has(childPath(folder.real, name)) : name === 'node_modules');
      // Hosts do not read `.gitignore`.
      if (isIgnored && !locator.mayBeLoaded(entry)) return true;
      if (entry.kind !== 'folder') return false;
      if (isIgnored) entered.add(entry.path);
      if (holds(folder.real, entry.real) && entry.links === folder.links) around.set(entry.real, root);
      return false;
    };
  };
}
