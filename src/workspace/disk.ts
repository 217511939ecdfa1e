import { existsSync, readdirSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fail, succeed } from '../diagnostics/fault.js';
import { OUTSIDE_ROOT, systemFault } from './faults.js';
import { gitIgnores, ignoreFileTooLarge } from './gitignore.js';
import { AllowedFolders, resolveTarget } from './places.js';
import { readBounded } from './read.js';
import { type FileTree, nameOf } from './tree.js';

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
  };
}

/** Tells what a walk of the disk passes over: what git ignores, and what nobody there has written. */
export function notOurOwn(cwd: string): (real: string, isFolder: boolean) => boolean {
  const read = (path: string): Uint8Array | undefined => {
    const bytes = existsSync(path) ? readBounded(path) : undefined;
    if (bytes?.ok === false && bytes.faults[0].code === 'limit-exceeded') throw ignoreFileTooLarge(path);
    return bytes?.ok ? bytes.value : undefined;
  };
  const isIgnored = gitIgnores(read, existsSync, cwd);
  return (real, isFolder) => SKIPPED_FOLDERS.includes(nameOf(real)) || isIgnored(real, isFolder);
}

export function toTreePath(...paths: readonly string[]): string {
  return resolve(...paths).replaceAll(sep, '/');
}
