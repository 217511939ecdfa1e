// A commit's folders as git stores them. Equal folders are one object, so a few that name each other many times stay small.
import { nameOf } from '../../core/file-tree.js';
import { NAMING_FILES } from '../../hosts/hosts.js';
import { type Entry, type Folder, type Leaf, MAX_PATHS, Snapshot } from '../snapshot.js';
import { listTrees } from './git.js';
import { Objects } from './objects.js';

const MAX_MEAN_PATH_LENGTH = 200;
const MAX_TREE_BYTES = 64 * 1024 * 1024;

/** The files that a walk reads on its way, before it can say which others it needs. */
const READ_ON_THE_WAY = new Set(['.gitignore', '.gitattributes', ...NAMING_FILES.map(nameOf)]);

interface Measured {
  readonly folder: Folder;
  readonly paths: number;
  readonly characters: number;
}

/** The top folder of each commit, or `undefined` if they hold more paths than the limit. */
export function readCommits(commits: readonly string[]): Folder[] | undefined {
  const objects = new Objects();
  objects.announce(listTrees(commits));
  const known = new Map<string, Measured>();
  let entriesLeft = 2 * MAX_PATHS;

  function read(id: string): Measured {
    const entries = new Map<string, Entry>();
    const measured = { folder: { kind: 'folder', id, entries } as const, paths: 0, characters: 0 };
    const content = objects.read(id, MAX_TREE_BYTES);
    if (!content.ok) return { ...measured, paths: Infinity };

    for (const { mode, name, id: child } of records(content.value, id.length / 2)) {
      if (--entriesLeft < 0) return { ...measured, paths: Infinity };
      const inner = /^0?40000$/.test(mode) ? (known.get(child) ?? read(child)) : undefined;
      measured.paths += 1 + (inner?.paths ?? 0);
      measured.characters += (name.length + 1) * (1 + (inner?.paths ?? 0)) + (inner?.characters ?? 0);

      // Two names that are not UTF-8 can decode alike, and then neither may hide behind the other.
      const twin = entries.get(name);
      if (twin || /^\.{0,2}$|\//.test(name))
        entries.set(name, { kind: 'opaque', id: (twin?.id ?? '') + child });
      else entries.set(name, inner?.folder ?? { kind: kindOf(mode), id: child });
    }
    known.set(id, measured);
    return measured;
  }

  const tops: Folder[] = [];
  for (const commit of commits) {
    const content = objects.read(commit, MAX_TREE_BYTES);
    if (!content.ok) return undefined;
    const id = content.value.toString('latin1', 'tree '.length, 'tree '.length + commit.length);
    const { folder, paths, characters } = known.get(id) ?? read(id);
    if (paths > MAX_PATHS || characters > MAX_PATHS * MAX_MEAN_PATH_LENGTH) return undefined;
    tops.push(folder);
  }
  return tops;
}

/** Gives a function that opens any of `tops` as a tree, or a folder that is put together from them. */
export function commitOpener(tops: readonly Folder[]): (top: Folder) => Snapshot {
  const early = new Set<string>();
  const folders = new Set(tops);
  for (const { entries } of folders) {
    for (const [name, entry] of entries) {
      if (entry.kind === 'folder') folders.add(entry);
      else if (entry.kind === 'link' || (entry.kind !== 'opaque' && READ_ON_THE_WAY.has(name)))
        early.add(entry.id);
    }
  }
  const shared = new Objects();
  shared.announce(early);

  return (top) => {
    // Each tree has its own batches, since two trees are read in turns.
    const own = new Objects();
    return new Snapshot(top, {
      read: (id, maxBytes) => (early.has(id) ? shared : own).read(id, maxBytes),
      announce: (ids) => own.announce([...ids].filter((id) => !early.has(id))),
    });
  };
}

function kindOf(mode: string): Leaf['kind'] {
  if (mode.startsWith('100')) return Number.parseInt(mode, 8) & 0o100 ? 'executable' : 'file';
  return mode === '120000' ? 'link' : 'opaque';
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
