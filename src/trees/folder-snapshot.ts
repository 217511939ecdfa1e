// Reads a folder on the disk as git would store it, so that `diff` and the gate see the same things.
import { createHash } from 'node:crypto';
import { closeSync, constants, lstatSync, openSync, readdirSync, readlinkSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { succeed } from '../core/diagnostics/fault.js';
import { readBounded } from './read.js';
import { type Entry, type Folder, MAX_PATHS, Snapshot } from './snapshot.js';

export interface FolderSnapshot {
  readonly tree: Snapshot;
  /** The same for two folders that hold the same. */
  readonly id: string;
}

/** With `mountAs`, the folder lies below the top under that name. It gives `undefined` past the limit on paths. */
export function snapshotOf(folder: string, mountAs?: string): FolderSnapshot | undefined {
  const [paths, targets] = [new Map<string, string>(), new Map<string, string>()];
  const chunk = Buffer.allocUnsafe(1024 * 1024);
  let pathsLeft = MAX_PATHS;

  function readFolder(path: string): Required<Folder> {
    const names = readdirSync(path)
      .filter((name) => name !== '.git')
      .sort();
    pathsLeft -= names.length;
    const entries = new Map(pathsLeft < 0 ? [] : names.map((name) => [name, readEntry(join(path, name))]));
    const listing = Array.from(entries, ([name, { kind, id }]) => [name, kind, id]);
    return { kind: 'folder', id: sha256(JSON.stringify(listing)), entries };
  }

  function readEntry(path: string): Entry {
    try {
      const stats = lstatSync(path);
      if (stats.isDirectory()) return readFolder(path);
      if (stats.isSymbolicLink()) {
        const target = readlinkSync(path);
        const id = sha256(`symlink ${target}`);
        targets.set(id, target);
        return { kind: 'link', id };
      }
      if (!stats.isFile()) return { kind: 'opaque', id: 'special' };
      const id = hashOfFile(path, chunk);
      paths.set(id, path);
      // Windows has no such bit, and there any script can be run.
      const isExecutable = process.platform === 'win32' || (stats.mode & constants.S_IXUSR) !== 0;
      return { kind: isExecutable ? 'executable' : 'file', id };
    } catch {
      // What cannot be read may have changed, so it gets an ID that the other folder does not have.
      return { kind: 'opaque', id: sha256(path) };
    }
  }

  const top = readFolder(folder);
  if (pathsLeft < 0) return undefined;
  const mounted: Folder =
    mountAs === undefined ? top : { kind: 'folder', entries: new Map([[mountAs, top]]) };
  const tree = new Snapshot(mounted, {
    read: (id, maxBytes) =>
      targets.has(id) ? succeed(targets.get(id) ?? '') : readBounded(paths.get(id) ?? '', maxBytes),
  });
  return { tree, id: top.id };
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function hashOfFile(path: string, chunk: Buffer): string {
  const hash = createHash('sha256').update('file ');
  const descriptor = openSync(path, 'r');
  try {
    for (let count = readSync(descriptor, chunk); count > 0; count = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, count));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}
