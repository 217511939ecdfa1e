import { constants, existsSync, readdirSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fail, succeed } from '../core/diagnostics/fault.js';
import { childPath, type Entries, type FileTree, nameOf, OUTSIDE_ROOT, parentPath } from '../engine/tree.js';
import type { Skips } from '../workspace/discover.js';
import { gitIgnores, ignoreFileTooLarge } from '../workspace/gitignore.js';
import { systemFault } from './faults.js';
import { AllowedFolders, resolveTarget } from './places.js';
import { readBounded } from './read.js';

const SKIPPED_FOLDERS = ['.git', 'node_modules'];

/** A link may lead only into the folders that are `allowed`. */
export function diskTree(allowed: readonly string[]): FileTree {
  const folders = new AllowedFolders(allowed);
  return {
    resolve(path) {
      const target = resolveTarget(path);
      if (!target.ok) return { path, real: path, kind: 'unknown', links: [], fault: target.faults[0] };
      const { real, isFolder } = target.value;
      const fault = !folders.confine(target).ok && { fault: OUTSIDE_ROOT };
      return { path, real: toTreePath(real), kind: isFolder ? 'folder' : 'file', links: [], ...fault };
    },
    list(real) {
      try {
        const entries = new Map<string, 'file' | 'folder' | 'link'>();
        for (const entry of readdirSync(real, { withFileTypes: true })) {
          entries.set(entry.name, entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file');
        }
        return succeed(entries);
      } catch (error) {
        return fail(systemFault(error));
      }
    },
    read: (real, maxBytes) => readBounded(real, maxBytes),
    ...(process.platform !== 'win32' && { isExecutable }),
  };
}

/** Only the owner's bit counts, since that is the one that git records. */
function isExecutable(real: string): boolean {
  try {
    return (statSync(real).mode & constants.S_IXUSR) !== 0;
  } catch {
    return false;
  }
}

/** Tells what a walk of the disk passes over: what git ignores, and what nobody there has written. */
export function notOurOwn(cwd: string): Skips {
  // The walk has just listed the folder in which git's files are looked for, which spares two system calls for each.
  let listed: { readonly real: string; readonly entries: Entries } | undefined;
  const exists = (path: string): boolean =>
    listed?.real === parentPath(path) ? listed.entries.has(nameOf(path)) : existsSync(path);
  const read = (path: string): Uint8Array | undefined => {
    const bytes = exists(path) ? readBounded(path) : undefined;
    if (bytes?.ok === false && bytes.faults[0].code === 'limit-exceeded') throw ignoreFileTooLarge(path);
    return bytes?.ok ? bytes.value : undefined;
  };
  const isIgnored = gitIgnores(read, exists, cwd);
  return (name, { real }, entries) => {
    listed = { real, entries };
    return SKIPPED_FOLDERS.includes(name) || isIgnored(childPath(real, name), entries.get(name) === 'folder');
  };
}

export function toTreePath(...paths: readonly string[]): string {
  return resolve(...paths).replaceAll(sep, '/');
}
