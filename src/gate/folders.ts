// A commit's folders as git stores them. Equal folders are one object, so a few that name each other many times stay small.
import { childPath } from '../engine/tree.js';
import { listTrees } from './git.js';
import type { Objects } from './objects.js';

export const MAX_PATHS = 500_000;
/** Unlike the others, each changed path is spelled out and kept. */
export const MAX_CHANGED_PATHS = 100_000;
const MAX_MEAN_PATH_LENGTH = 200;
const MAX_TREE_BYTES = 64 * 1024 * 1024;

export interface Leaf {
  /** `opaque` is a submodule, or a name that stands twice or that no checkout can hold. */
  readonly kind: 'file' | 'link' | 'opaque';
  readonly id: string;
}

export interface Folder {
  readonly kind: 'folder';
  readonly id: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

export type Entry = Leaf | Folder;

/** A path that differs between two commits. A rename is a removal and an addition, and the executable bit is no change. */
export interface ChangedPath {
  readonly path: string;
  readonly before: Leaf | undefined;
  readonly after: Leaf | undefined;
}

const EMPTY: Folder = { kind: 'folder', id: '', entries: new Map() };

/** The top folder of each commit, or `undefined` if they hold more paths than the limit. */
export function readFolders(commits: readonly string[], objects: Objects): Map<string, Folder> | undefined {
  objects.announce(listTrees(commits));
  const known = new Map<string, { folder: Folder; paths: number; characters: number }>();
  let entriesLeft = 2 * MAX_PATHS;

  function read(id: string): { folder: Folder; paths: number; characters: number } {
    const entries = new Map<string, Entry>();
    const measured = { folder: { ...EMPTY, id, entries }, paths: 0, characters: 0 };
    const content = objects.read(id, MAX_TREE_BYTES);
    if (!content.ok) return { ...measured, paths: Infinity };

    for (const { mode, name, id: child } of records(content.value, id.length / 2)) {
      if (--entriesLeft < 0) return { ...measured, paths: Infinity };
      const inner = /^0?40000$/.test(mode) ? (known.get(child) ?? read(child)) : undefined;
      measured.paths += 1 + (inner?.paths ?? 0);
      measured.characters += (name.length + 1) * (1 + (inner?.paths ?? 0)) + (inner?.characters ?? 0);

      // Two names that are not UTF-8 can decode alike, and then neither may hide behind the other.
      const twin = entries.get(name);
      const kind = mode === '120000' ? 'link' : mode.startsWith('100') ? 'file' : 'opaque';
      if (twin || /^\.{0,2}$|\//.test(name))
        entries.set(name, { kind: 'opaque', id: (twin?.id ?? '') + child });
      else entries.set(name, inner?.folder ?? { kind, id: child });
    }
    known.set(id, measured);
    return measured;
  }

  const tops = new Map<string, Folder>();
  for (const commit of commits) {
    const content = objects.read(commit, MAX_TREE_BYTES);
    if (!content.ok) return undefined;
    const id = content.value.toString('latin1', 'tree '.length, 'tree '.length + commit.length);
    const { folder, paths, characters } = known.get(id) ?? read(id);
    if (paths > MAX_PATHS || characters > MAX_PATHS * MAX_MEAN_PATH_LENGTH) return undefined;
    tops.set(commit, folder);
  }
  return tops;
}

export function changesBetween(
  from: Folder,
  to: Folder,
  path = '/',
  changes: ChangedPath[] = [],
): ChangedPath[] {
  for (const name of new Set([...from.entries.keys(), ...to.entries.keys()])) {
    const [old, now] = [from.entries.get(name), to.entries.get(name)];
    if (old?.id === now?.id && old?.kind === now?.kind) continue;
    const [before, after] = [asLeaf(old), asLeaf(now)];
    if (before || after) changes.push({ path: childPath(path, name), before, after });
    changesBetween(asFolder(old), asFolder(now), childPath(path, name), changes);
  }
  return changes;
}

export function areTooMany(changes: readonly ChangedPath[]): boolean {
  const characters = changes.reduce((sum, { path }) => sum + path.length, 0);
  return changes.length > MAX_CHANGED_PATHS || characters > MAX_CHANGED_PATHS * MAX_MEAN_PATH_LENGTH;
}

/** What `base` would hold after a merge, and more: whatever `head` changed since `fork` is laid over it, and nothing removed. */
export function overlay(base: Folder, fork: Folder, head: Folder): Folder {
  const entries = new Map(base.entries);
  for (const [name, now] of head.entries) {
    const old = fork.entries.get(name);
    if (old?.id === now.id && old.kind === now.kind) continue;
    const own = entries.get(name);
    entries.set(
      name,
      now.kind === 'folder' && own?.kind === 'folder' ? overlay(own, asFolder(old), now) : now,
    );
  }
  return { ...EMPTY, entries };
}

/** Every entry below `top` that is no folder, each distinct folder once. */
export function* leavesOf(top: Folder): Generator<[name: string, leaf: Leaf]> {
  const folders = new Set([top]);
  for (const { entries } of folders) {
    for (const [name, entry] of entries) {
      if (entry.kind === 'folder') folders.add(entry);
      else yield [name, entry];
    }
  }
}

function asLeaf(entry: Entry | undefined): Leaf | undefined {
  return entry?.kind === 'folder' ? undefined : entry;
}

function asFolder(entry: Entry | undefined): Folder {
  return entry?.kind === 'folder' ? entry : EMPTY;
}

/** A tree object is a run of `mode name\0` and an ID in bytes. git has checked its form while listing it. */
function* records(tree: Buffer, idBytes: number): Generator<{ mode: string; name: string; id: string }> {
  for (let offset = 0, end = tree.indexOf(0); end !== -1; end = tree.indexOf(0, offset)) {
    const blank = tree.indexOf(' ', offset);
    const [mode, name] = [tree.toString('latin1', offset, blank), tree.toString('utf8', blank + 1, end)];
    offset = end + 1 + idBytes;
    yield { mode, name, id: tree.toString('hex', end + 1, offset) };
  }
}
