import { constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { type Entries, type FileTree, OUTSIDE_ROOT } from '../core/file-tree.js';
import { systemFault } from './faults.js';
import { DISK, type FileSystem, kindOf } from './file-system.js';
import { isIgnoredByGit } from './git/ignored.js';
import { indexEntryOf } from './git/index-entries.js';
import { AllowedFolders, resolveTarget } from './places.js';
import { readBounded } from './read.js';

/** Resolves and reads on any file system. A symlink may lead only into the folders that are `allowed`. */
export function confined(allowed: readonly string[], fs: FileSystem): Pick<FileTree, 'resolve' | 'read'> {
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
    read: (real, maxBytes) => readBounded(real, maxBytes, fs),
  };
}

export function diskTree(allowed: readonly string[]): FileTree {
  return { ...confined(allowed, DISK), list, ...(process.platform !== 'win32' && { isExecutable }) };
}

function list(real: string): Result<Entries> {
  try {
    // Each file system has an order of its own, which must not show in any result.
    const entries = readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    return succeed(new Map(entries.map((entry) => [entry.name, kindOf(entry)])));
  } catch (error) {
    return fail(systemFault(error));
  }
}

/** Only the owner's bit counts, since that is the one that git records. */
function isExecutable(real: string): boolean {
  try {
    return (statSync(real).mode & constants.S_IXUSR) !== 0;
  } catch {
    return false;
  }
}

/** The disk, with what git knows of its files, and where the user's home is. */
export function projectTree(allowed: readonly string[]): FileTree {
  const disk = diskTree(allowed);
  const [isIgnored, inIndex] = [askedOnce(isIgnoredByGit), askedOnce(indexEntryOf)];
  return {
    ...disk,
    isIgnored: (path) => isIgnored(path) === true,
    isExecutable: (real) => inIndex(real)?.isExecutable ?? disk.isExecutable?.(real),
    hasCrlf: (real) => inIndex(real)?.hasCrlf,
    userHome: toRealTreePath(homedir()),
  };
}

/** Each question starts git, so the answers are kept. */
function askedOnce<T>(ask: (path: string) => T): (path: string) => T | undefined {
  const answers = new Map<string, T>();
  return (path) => (answers.has(path) ? answers : answers.set(path, ask(path))).get(path);
}

/** A folder that is reached through a symlink or a junction must have one path, or no file seems to lie in it. */
export function toRealTreePath(path: string): string {
  const target = resolveTarget(path);
  return toTreePath(target.ok ? target.value.real : path);
}

export function toTreePath(...paths: readonly string[]): string {
  return resolve(...paths).replaceAll(sep, '/');
}
