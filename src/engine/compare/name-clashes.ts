// On macOS and Windows, two names that differ only in case are one file or folder, so one can replace or join the other.
import { parentPath } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { groupBy } from '../../core/group-by.js';
import { type ChangedFile, forReview } from './change.js';
import type { Side } from './side.js';

/** Each changed path that clashes with a file that hosts load, or with a folder on the way to one. */
export function nameClashes({ tree, files }: Side, changed: ReadonlySet<string>): ChangedFile[] {
  const spellings = groupBy(new Set([...files.keys()].flatMap(withFolders).sort()), foldName);
  return [...changed].flatMap((path) => {
    const [twin] = withFolders(path).flatMap(
      (own) => spellings.get(foldName(own))?.find((other) => other !== own) ?? [],
    );
    if (twin === undefined || tree.versionOf(path) === undefined) return [];
    return forReview(path, { code: 'clash', other: twin });
  });
}

function withFolders(path: string): string[] {
  const paths: string[] = [];
  for (let each = path; each !== '/'; each = parentPath(each)) paths.push(each);
  return paths;
}
