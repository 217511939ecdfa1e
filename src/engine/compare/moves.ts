// A file that leaves one path and arrives at another is the same file, if it keeps its name and its hosts.

import { childPath, parentPath, pathBelow } from '../../core/file-tree.js';
import { groupBy } from '../../core/group-by.js';
import type { ProjectFile } from '../discover.js';

export interface Moves {
  /** The new path of each file that has a role, by its old one. */
  readonly files: ReadonlyMap<string, string>;
  /** The same for the folders of plugins and skills. */
  readonly folders: ReadonlyMap<string, string>;
}

export interface Identified {
  readonly file: ProjectFile;
  readonly identity: string;
}

export function findMoves(removed: readonly Identified[], added: readonly Identified[]): Moves {
  const [files, folders] = [new Map<string, string>(), new Map<string, string>()];
  const arrivals = groupBy(added.toReversed(), ({ identity }) => identity);
  for (const { file: old, identity } of removed) {
    const now = identity === '' ? undefined : arrivals.get(identity)?.pop()?.file;
    if (!now) continue;
    files.set(old.real, now.real);
    const [from, to] = [old, now].map(
      ({ roles }) => roles.find(({ home }) => home?.plugin !== undefined)?.home?.folder,
    );
    if (from !== undefined && to !== undefined && from !== to) folders.set(from, to);
    if (old.roles.some(({ kind }) => kind === 'skill'))
      folders.set(parentPath(old.real), parentPath(now.real));
  }
  return { files, folders };
}

/** Where a path would now lie, had it moved with the nearest folder around it that did. */
export function followMove(path: string, folders: Moves['folders']): string | undefined {
  for (let folder = path; folder !== '/'; ) {
    folder = parentPath(folder);
    const to = folders.get(folder);
    if (to !== undefined) return childPath(to, pathBelow(folder, path));
  }
  return undefined;
}

/** Each move once: a folder's stands for all that moved with it. */
export function outermostMoves({ files, folders }: Moves): [from: string, to: string][] {
  return [...folders, ...files].filter(([from, to]) => followMove(from, folders) !== to);
}
