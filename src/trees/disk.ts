import { constants } from 'node:fs';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { type Entries, type FileTree, OUTSIDE_ROOT } from '../core/file-tree.js';
import { systemFault, tooManyEntries } from './faults.js';
import { DISK, type FileSystem } from './file-system.js';
import { isIgnoredByGit } from './git/ignored.js';
import { AllowedFolders, resolveTarget } from './places.js';
import { readBounded } from './read.js';

export interface DiskTree extends FileTree {
  /** Lists in no fixed order, and yields now and then so that the caller can pause. It refuses a folder past `maxEntries`. */
  listInSteps(real: string, maxEntries: number): Generator<void, Result<Entries>, void>;
}

/** A symlink may lead only into the folders that are `allowed`. */
export function diskTree(allowed: readonly string[], fs: FileSystem = DISK): DiskTree {
  const folders = new AllowedFolders(allowed, fs);
  return {
    resolve(path) {
      const target = resolveTarget(path, fs);
      if (!target.ok) return { path, real: path, kind: 'unknown', links: [], fault: target.faults[0] };
      const { real, isFolder } = target.value;
      const fault = !folders.confine(target).ok && { fault: OUTSIDE_ROOT };
      return {
        path,
        real: real.replaceAll(sep, '/'),
        kind: isFolder ? 'folder' : 'file',
        links: [],
        ...fault,
      };
    },
    list(real) {
      const steps = listInSteps(real, Number.POSITIVE_INFINITY, fs);
      let step = steps.next();
      while (!step.done) step = steps.next();
      // Each file system has an order of its own, which must not show in any result.
      return step.value.ok
        ? succeed(new Map([...step.value.value].sort(([a], [b]) => (a < b ? -1 : 1))))
        : step.value;
    },
    listInSteps: (real, maxEntries) => listInSteps(real, maxEntries, fs),
    read: (real, maxBytes) => readBounded(real, maxBytes, fs),
    ...(process.platform !== 'win32' && { isExecutable: (real) => isExecutable(real, fs) }),
  };
}

function* listInSteps(
  real: string,
  maxEntries: number,
  fs: FileSystem,
): Generator<void, Result<Entries>, void> {
  try {
    const folder = fs.opendirSync(real);
    try {
      const entries = new Map<string, 'file' | 'folder' | 'link'>();
      for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
        entries.set(
          String(entry.name),
          entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file',
        );
        if (entries.size > maxEntries) return fail(tooManyEntries(maxEntries));
        if (entries.size % 1000 === 0) yield;
      }
      return succeed(entries);
    } finally {
      folder.closeSync();
    }
  } catch (error) {
    return fail(systemFault(error));
  }
}

/** Only the owner's bit counts, since that is the one that git records. */
function isExecutable(real: string, fs: FileSystem): boolean {
  try {
    return (Number(fs.statSync(real).mode) & constants.S_IXUSR) !== 0;
  } catch {
    return false;
  }
}

/** The disk as a command sees it, which unlike a loader may ask git. */
export function projectTree(allowed: readonly string[]): FileTree {
  const answers = new Map<string, boolean>();
  const isIgnored = (path: string): boolean => {
    if (!answers.has(path)) answers.set(path, isIgnoredByGit(path));
    return answers.get(path) === true;
  };
  return { ...diskTree(allowed), isIgnored, userHome: toRealTreePath(homedir()) };
}

/** A folder that is reached through a symlink or a junction must have one path, or no file seems to lie in it. */
export function toRealTreePath(path: string): string {
  const target = resolveTarget(path);
  return toTreePath(target.ok ? target.value.real : path);
}

export function toTreePath(...paths: readonly string[]): string {
  return resolve(...paths).replaceAll(sep, '/');
}
