// git carries an edit along to wherever base has moved its file, and a new file to wherever base has moved its folder.
import { parentPath } from '../engine/tree.js';
import type { CommitTree } from './commit-tree.js';
import type { ChangedPath } from './folders.js';

export interface Moves {
  readonly fork: CommitTree;
  readonly base: CommitTree;
  /** The paths that base has gained since the fork. */
  readonly arrivals: readonly ChangedPath[];
}

/** Head's changed paths that a merge may put among `loaded`. A file that base moved and edited may be any arrival. */
export function movedAmong(
  loaded: ReadonlySet<string>,
  changes: readonly ChangedPath[],
  { fork, base, arrivals }: Moves,
): string[] {
  if (loaded.size === 0) return [];
  const isLoadedById = new Map<string | undefined, boolean>();
  for (const { path, after } of arrivals)
    isLoadedById.set(after?.id, isLoadedById.get(after?.id) || loaded.has(path));

  return changes.flatMap(({ path, before, after }) => {
    let origin = path;
    while (!fork.entryAt(origin)) origin = parentPath(origin);
    const isGone = after !== undefined && !base.entryAt(origin);
    return isGone && (isLoadedById.get(before?.id) ?? true) ? [path] : [];
  });
}
