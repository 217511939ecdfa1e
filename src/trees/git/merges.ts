// What a merge will make of a change, when base has gained commits since the change was branched off at `fork`.
import { parentPath } from '../../core/file-tree.js';
import { changedPaths } from '../../engine/compare/changed-paths.js';
import type { TreeComparison } from '../../engine/compare/trees.js';
import { type Entry, type Folder, type Snapshot, versionOf } from '../snapshot.js';

const EMPTY: Folder = { kind: 'folder', entries: new Map() };

/** `base` with whatever differs between `from` and `to` as it is in `to`. */
export function applyChange(base: Folder, from: Folder, to: Folder): Folder {
  if (base === from) return to;
  const entries = new Map(base.entries);
  for (const name of new Set([...from.entries.keys(), ...to.entries.keys()])) {
    const [own, old, now] = [base, from, to].map((folder) => folder.entries.get(name));
    if (versionOf(old) === versionOf(now)) continue;
    const merged =
      own?.kind === 'folder' && (now ?? own).kind === 'folder'
        ? applyChange(own, asFolder(old), asFolder(now))
        : now;
    if (merged && (merged.kind !== 'folder' || merged.entries.size > 0)) entries.set(name, merged);
    else entries.delete(name);
  }
  return { kind: 'folder', entries };
}

function asFolder(entry: Entry | undefined): Folder {
  return entry?.kind === 'folder' ? entry : EMPTY;
}

/**
 * git carries an edit along to wherever base has moved its file, and a new file to wherever base has moved its folder.
 * This finds head's changed paths that may so end up where a host loads or runs them.
 */
export function carriedAlong(
  { changed, matters }: TreeComparison,
  fork: Snapshot,
  base: Snapshot,
  head: Snapshot,
): string[] {
  const moved = [...changed].filter((path) => {
    let origin = path;
    while (!fork.entryAt(origin)) origin = parentPath(origin);
    return head.entryAt(path) && !base.entryAt(origin);
  });
  const sinceFork = moved.length > 0 && changedPaths(fork, base);
  if (!sinceFork) return moved;

  const arrivals = [...sinceFork].filter((path) => !fork.entryAt(path));
  const idsOf = (paths: readonly string[]): Set<string | undefined> =>
    new Set(paths.map((path) => base.entryAt(path)?.id));
  const [all, loaded] = [idsOf(arrivals), idsOf(arrivals.filter(matters))];
  // A file that base has both moved and edited may be any of the arrivals.
  return moved.filter((path) =>
    all.has(fork.entryAt(path)?.id) ? loaded.has(fork.entryAt(path)?.id) : loaded.size > 0,
  );
}
