import { childPath, type Entries, type VersionedTree } from '../../core/file-tree.js';

export const MAX_CHANGED_PATHS = 100_000;

/** Each changed path is kept, so their length is bounded too. */
const MAX_CHARACTERS = MAX_CHANGED_PATHS * 200;

/** The paths of the files and symlinks that differ, in content or in mode. It follows no symlink, and gives up past the limit. */
export function changedPaths(before: VersionedTree, after: VersionedTree): Set<string> | undefined {
  const changed = new Set<string>();
  let characters = 0;
  const waiting = [{ path: '/', isInBefore: true, isInAfter: true }];

  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [old, now] = [
      entriesOf(before, next.path, next.isInBefore),
      entriesOf(after, next.path, next.isInAfter),
    ];
    // What a folder holds that cannot be listed may have changed.
    if (!old || !now) changed.add(next.path);
    for (const name of new Set([...(old?.keys() ?? []), ...(now?.keys() ?? [])])) {
      const path = childPath(next.path, name);
      const [was, is] = [old?.get(name), now?.get(name)];
      const version = was && was === is ? before.versionOf(path) : undefined;
      if (version !== undefined && version === after.versionOf(path)) continue;
      if (was === 'folder' || is === 'folder')
        waiting.push({ path, isInBefore: was === 'folder', isInAfter: is === 'folder' });
      if ([was, is].every((kind) => kind === undefined || kind === 'folder')) continue;
      changed.add(path);
      characters += path.length;
      if (changed.size > MAX_CHANGED_PATHS || characters > MAX_CHARACTERS) return undefined;
    }
  }
  return changed;
}

function entriesOf(tree: VersionedTree, path: string, isThere: boolean): Entries | undefined {
  const entries = isThere ? tree.list(path) : undefined;
  return entries ? (entries.ok ? entries.value : undefined) : new Map();
}
