import { type Fault, fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { systemFault } from '../trees/faults.js';
import type { FileSystem } from '../trees/file-system.js';
import { isSkillFile } from './layout.js';
import type { Work } from './work.js';

export interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly isLink: boolean;
}

/** Stops one entry past `limit`. */
export function* list(folder: string, limit: number, fs: FileSystem): Work<Result<Entry[]>> {
  try {
    const directory = fs.opendirSync(folder);
    try {
      const entries: Entry[] = [];
      for (let next = directory.readSync(); next && entries.length <= limit; next = directory.readSync()) {
        entries.push({
          name: String(next.name),
          isFolder: next.isDirectory(),
          isLink: next.isSymbolicLink(),
        });
        if (entries.length % 1000 === 0) yield;
      }
      return succeed(entries);
    } finally {
      directory.closeSync();
    }
  } catch (error) {
    return fail(systemFault(error));
  }
}

export function* listSkillFiles(folder: string, limit: number, fs: FileSystem): Work<Result<Entry[]>> {
  const entries = yield* list(folder, limit, fs);
  if (!entries.ok) return entries;
  if (entries.value.length > limit) return fail(tooManyEntries(limit));
  return succeed(entries.value.filter(({ name }) => isSkillFile(name)));
}

export function tooManyEntries(limit: number): Fault {
  return { code: 'limit-exceeded', expected: `a folder of at most ${withCommas(limit)} entries` };
}
