// A file that leaves one path and arrives at another is the same file, if it keeps its name and its hosts.
import { childPath, parentPath, pathBelow } from '../../core/file-tree.js';
import { groupBy } from '../../core/group-by.js';
import type { ProjectFile } from '../discover.js';
import { type ChangedFile, forReview } from './change.js';
import type { Side } from './side.js';

export interface Moves {
  /** The new path of each file that has a role, by its old one. */
  readonly files: ReadonlyMap<string, string>;
  /** The same for the folders of plugins and skills that have moved as a whole. */
  readonly folders: ReadonlyMap<string, string>;
  /** The new paths of the files that have changed folders without their sidecar, or without files that they may run. */
  readonly uprooted: ReadonlySet<string>;
  /** The sidecars that are removed together with their skills, and so leave nothing unrestricted. */
  readonly removedSidecars: ReadonlySet<string>;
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

  const arrived = new Set(files.values());
  const hasNewSkill = onlyIn(after, before).some((file) => skillFolder(file) && !arrived.has(file.real));
  const removedSidecars = new Set<string>();
  for (const { sidecar, skill } of sidecarsOfGoneSkills(before, after)) {
    const movedSkill = files.get(skill);
    const isGone = !after.files.has(sidecar);
    if (movedSkill === undefined) {
      // A new skill may be the old one under another name, or for other hosts, and then it has lost its sidecar.
      if (isGone && !hasNewSkill) removedSidecars.add(sidecar);
      continue;
    }
    const moved = childPath(parentPath(movedSkill), pathBelow(parentPath(skill), sidecar));
    if (isGone && after.files.has(moved) && !before.files.has(moved)) files.set(sidecar, moved);
    else uprooted.add(movedSkill);
  }
  return { files, folders, uprooted, removedSidecars };
}

/** The old path of each skill that has moved or is removed, with that of its sidecar, such as `agents/openai.yaml`. */
function sidecarsOfGoneSkills(before: Side, after: Side): { sidecar: string; skill: string }[] {
  return [...before.files.values()]
    .filter(({ roles }) => roles.some(({ kind }) => kind === 'sidecar'))
    .map(({ real }) => ({ sidecar: real, skill: childPath(parentPath(parentPath(real)), 'SKILL.md') }))
    .filter(({ skill }) => before.files.has(skill) && !after.files.has(skill));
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

/** A folder's move stands for all that moved with it. */
export function changesOfMoves({ files, folders, uprooted }: Moves): ChangedFile[] {
  const outermost = [...folders, ...files].filter(([from, to]) => followMove(from, folders) !== to);
  const passes = { effect: 'narrows', rule: undefined, severity: undefined, hosts: [] } as const;
  const moved = outermost.map(
    ([from, to]): ChangedFile => ({
      path: to,
      readings: [],
      errors: [],
      changes: [{ code: 'moved', from, to, ...passes }],
    }),
  );
  return [...moved, ...Array.from(uprooted, (path) => forReview(path, { code: 'uprooted' }))];
}
