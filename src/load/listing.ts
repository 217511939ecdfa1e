import { type Dirent, opendirSync } from 'node:fs';
import { type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
import { withCommas } from '../diagnostics/wording.js';
import { systemFault } from '../workspace/faults.js';
import { isSkillFile } from './layout.js';
import { pace } from './pace.js';

/** Stops one entry past `limit`. */
export async function list(folder: string, limit: number): Promise<Result<Dirent[]>> {
  try {
    const directory = opendirSync(folder);
    try {
      const entries: Dirent[] = [];
      for (let entry = directory.readSync(); entry && entries.length <= limit; entry = directory.readSync()) {
        if (entries.push(entry) % 1000 === 0) await pace();
      }
      return succeed(entries);
    } finally {
      directory.closeSync();
    }
  } catch (error) {
    return fail(systemFault(error));
  }
}

export async function listSkillFiles(folder: string, limit: number): Promise<Result<Dirent[]>> {
  const entries = await list(folder, limit);
  if (!entries.ok) return entries;
  if (entries.value.length > limit) return fail(tooManyEntries(limit));
  return succeed(entries.value.filter(({ name }) => isSkillFile(name)));
}

export function tooManyEntries(limit: number): Fault {
  return { code: 'limit-exceeded', expected: `a folder of at most ${withCommas(limit)} entries` };
}
