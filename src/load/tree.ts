import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import type { Entries, FileTree } from '../core/file-tree.js';
import { confined } from '../trees/disk.js';
import { systemFault, tooManyEntries } from '../trees/faults.js';
import { type FileSystem, kindOf } from '../trees/file-system.js';
import type { Work } from './work.js';

/** The files as a loader sees them. It runs inside a host, so no listing may be unbounded or hold the event loop. */
export interface LoaderTree extends Pick<FileTree, 'resolve' | 'read'> {
  /** Lists in no fixed order, and refuses a folder with more than `maxEntries`. */
  listInSteps(real: string, maxEntries: number): Work<Result<Entries>>;
}

export function loaderTree(allowed: readonly string[], fs: FileSystem): LoaderTree {
  return { ...confined(allowed, fs), listInSteps: (real, maxEntries) => listInSteps(real, maxEntries, fs) };
}

function* listInSteps(real: string, maxEntries: number, fs: FileSystem): Work<Result<Entries>> {
  try {
    const folder = fs.opendirSync(real);
    try {
      const entries = new Map<string, 'file' | 'folder' | 'link'>();
      for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
        entries.set(String(entry.name), kindOf(entry));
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
