// A file that leaves one path and arrives at another is the same file, if it keeps its name and its hosts.
import { quoted, say } from '../../authority/sentence.js';
import { childPath, parentPath, pathBelow } from '../../core/file-tree.js';
import { groupBy } from '../../core/group-by.js';
import type { ProjectFile } from '../discover.js';
import { forReview, type Item, RISK, sourceOf } from './review.js';
import type { Side } from './side.js';

export interface Moves {
  /** The new path of each file that has a role, by its old one. */
  readonly files: ReadonlyMap<string, string>;
  /** The same for the folders of plugins and skills that have moved as a whole. */
  readonly folders: ReadonlyMap<string, string>;
  /** The new paths of the files that run something, and that have changed folders without the files around them. */
  readonly uprooted: ReadonlySet<string>;
}

export function findMoves(before: Side, after: Side, changed: ReadonlySet<string>): Moves {
  const onlyIn = (side: Side, other: Side): ProjectFile[] =>
    [...side.files.values()].filter(({ real }) => changed.has(real) && !other.files.has(real));
  const arrivals = groupBy(
    onlyIn(after, before).reverse(),
    ({ real }) => after.summaries.get(real)?.identity,
  );
  const [files, folders, uprooted] = [
    new Map<string, string>(),
    new Map<string, string>(),
    new Set<string>(),
  ];
  // Of two definitions with one name, their paths decide which one loads.
  const staying = new Set(
    [...after.summaries].flatMap(([path, { identity }]) => (before.files.has(path) ? identity : [])),
  );

  for (const old of onlyIn(before, after)) {
    const identity = before.summaries.get(old.real)?.identity;
    const now = identity && !staying.has(identity) ? arrivals.get(identity)?.pop() : undefined;
    if (!now) continue;
    files.set(old.real, now.real);
    for (const folderOf of [pluginFolder, skillFolder]) {
      const [from, to] = [folderOf(old), folderOf(now)];
      if (from === undefined || to === undefined || from === to) continue;
      // What stays behind, or already lay at the new place, is no changed file, and so nothing else would see it.
      const isWhole =
        after.tree.resolve(from).kind === 'unknown' && before.tree.resolve(to).kind === 'unknown';
      if (isWhole) folders.set(from, to);
      else if (after.summaries.get(now.real)?.programs.length) uprooted.add(now.real);
    }
  }
  return { files, folders, uprooted };
}

function pluginFolder({ roles }: ProjectFile): string | undefined {
  return roles.find(({ home }) => home?.plugin !== undefined)?.home?.folder;
}

function skillFolder({ roles, real }: ProjectFile): string | undefined {
  return roles.some(({ kind }) => kind === 'skill') ? parentPath(real) : undefined;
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

const UPROOTED =
  'This file has moved without the rest of its folder, so its commands may now run other files.';

/** A folder's move stands for all that moved with it. */
export function moveItems({ files, folders, uprooted }: Moves): Item[] {
  const outermost = [...folders, ...files].filter(([from, to]) => followMove(from, folders) !== to);
  const moved = outermost.map(([from, to]): Item => {
    const [before, after] = [sourceOf(from), sourceOf(to)];
    const summary = 'It has moved, and keeps its name and its hosts.';
    return {
      source: after,
      sentence: say`It has moved here from ${quoted(before, 'elsewhere')}.`,
      changes: [{ effect: 'narrows', summary, before, after }],
      risk: RISK.none,
    };
  });
  return [...moved, ...Array.from(uprooted, (path) => forReview(path, [UPROOTED], RISK.runsCode))];
}
