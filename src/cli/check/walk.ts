import { type Dirent, existsSync, lstatSync, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { fail, type Result, succeed } from '../../diagnostics/fault.js';
import { withCommas } from '../../diagnostics/wording.js';
import { systemFault } from '../../workspace/faults.js';
import { gitIgnores } from '../../workspace/gitignore.js';
import {
  entryPath,
  isInside,
  MAX_PATHS_THROUGH_LINKS,
  Places,
  resolveTarget,
} from '../../workspace/places.js';
import { readBounded } from '../../workspace/read.js';
import { printNote } from '../output.js';
import { type Found, matching, toSource, toStart } from './paths.js';

const SKIPPED_FOLDERS = ['.git', 'node_modules'];

interface Folder {
  readonly source: string;
  readonly real: string;
  /** The links that were followed on the way here. */
  readonly links: readonly string[];
}

const TOO_MANY_PATHS: Found = {
  source: '.',
  target: fail({
    code: 'limit-exceeded',
    expected: `at most ${withCommas(MAX_PATHS_THROUGH_LINKS)} paths through links`,
  }),
  kind: 'folder',
  viaLink: false,
};

/** Every file that the arguments name or hold, but for those in a folder that `skips` is true of. */
export function findFiles(paths: readonly string[], skips: (folder: string) => boolean): Found[] {
  const starts = paths.map(toStart);
  const places = new Places(['.', ...starts.map(({ path }) => path)]);
  let pathsLeft = MAX_PATHS_THROUGH_LINKS;
  const isIgnored = gitIgnores((path) => {
    const bytes = existsSync(path) ? readBounded(path) : undefined;
    return bytes?.ok ? bytes.value : undefined;
  }, existsSync);

  function walk(folder: Folder, found: Found[]): Found[] {
    const viaLink = folder.links.length > 0;
    const entries = list(folder.real);
    if (!entries.ok) {
      found.push({ source: folder.source || '.', target: entries, kind: 'folder', viaLink });
      return found;
    }
    if (viaLink) pathsLeft -= entries.value.length;

    for (const entry of entries.value) {
      const real = entryPath(folder.real, entry.name);
      if (SKIPPED_FOLDERS.includes(entry.name) || isIgnored(real.replaceAll(sep, '/'), entry.isDirectory()))
        continue;
      const source = folder.source === '' ? entry.name : `${folder.source}/${entry.name}`;
      if (entry.isDirectory()) {
        if (!skips(source)) walk({ source, real, links: folder.links }, found);
      } else if (entry.isSymbolicLink()) {
        followLink(real, source, folder.links, found);
      } else {
        found.push({ source, target: succeed({ real, isFolder: false }), kind: 'file', viaLink });
      }
    }
    return found;
  }

  function followLink(link: string, source: string, links: readonly string[], found: Found[]): void {
    const target = resolveTarget(link);
    if (!target.ok || !target.value.isFolder) {
      found.push({ source, target: places.confine(target), kind: 'file', viaLink: true });
      return;
    }
    const { real } = target.value;
    if (skips(source) || links.includes(link) || pathsLeft < 0) return;
    if (isInside(real, link)) printNote(source, 'links to a folder that holds it, and is not followed.');
    else if (!places.confine(target).ok)
      printNote(source, 'links to a folder elsewhere. Name it as a path to check it.');
    else walk({ source, real, links: [...links, link] }, found);
  }

  const files = starts.flatMap(({ path, glob }): Found[] => {
    const source = toSource(path);
    const target = resolveTarget(path);
    if (!target.ok || !target.value.isFolder) {
      return [
        {
          source,
          target,
          kind: 'named',
          viaLink: lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? true,
        },
      ];
    }
    const { real } = target.value;
    const found = walk({ source, real, links: [] }, []);
    return glob === undefined ? found : matching(found, source, glob);
  });
  return pathsLeft < 0 ? [...files, TOO_MANY_PATHS] : files;
}

function list(folder: string): Result<Dirent[]> {
  try {
    return succeed(readdirSync(folder, { withFileTypes: true }));
  } catch (error) {
    return fail(systemFault(error));
  }
}
