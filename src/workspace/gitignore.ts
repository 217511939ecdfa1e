import { posix, sep } from 'node:path';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { parseIgnoreFile, toLatin1 } from './ignore-syntax.js';
import { begin, decidingRule, descend, type Meter, type Progress } from './ignore-trie.js';

const MAX_IGNORE_FILE_MIB = 1;
/** Of all the ignore files in one run, whose rules stay in memory until it ends. */
const MAX_LINES = 200_000;
// These keep the work in proportion to the number of paths, whatever the ignore files hold.
const STEPS_AT_FIRST = 5_000_000;
const STEPS_PER_PATH = 2_000;

type Read = (path: string) => Uint8Array | undefined;

interface Folder {
  readonly inRepository: boolean;
  /** The ignore files in force, the nearest first, each with its rules matched as far as this folder. */
  readonly files: readonly { readonly progress: Progress; readonly meter: Meter }[];
}

const NO_RULES: Folder = { inRepository: false, files: [] };

/**
 * Tells whether git's rules in an entry's folder ignore that entry. Paths are absolute, with `/`.
 * Outside a repository, ignore files above `workingFolder` do not count. Throws a `UsageError` past a limit.
 */
export function gitIgnores(
  read: Read,
  exists: (path: string) => boolean,
  workingFolder: string = process.cwd().replaceAll(sep, '/'),
): (path: string, isFolder: boolean) => boolean {
  const folders = new Map<string, Folder>();
  let stepsLeft = STEPS_AT_FIRST;
  let linesLeft = MAX_LINES;

  /** Here a folder's path ends in `/`, as a root's does. */
  function folderAt(path: string): Folder {
    const folder = folders.get(path) ?? open(path);
    folders.set(path, folder);
    return folder;
  }

  function open(path: string): Folder {
    const { inRepository, files } = exists(`${path}.git`)
      ? { inRepository: true, files: load(`${gitFolderOf(path, read)}/info/exclude`) }
      : inherit(path);
    const counts = inRepository || !workingFolder.startsWith(path) || workingFolder === path;
    return { inRepository, files: counts ? [...load(`${path}.gitignore`), ...files] : files };
  }

  function inherit(path: string): Folder {
    const { parent, name } = split(path.slice(0, -1));
    if (parent === '') return NO_RULES;
    const { inRepository, files } = folderAt(parent);
    // Git never enters an ignored folder. Whoever does has asked for it by name, and wants what it holds.
    if (ignores(path.slice(0, -1), true)) return { inRepository, files: [] };
    const inside = files.map(({ progress, meter }) => ({ progress: descend(progress, name, meter), meter }));
    return { inRepository, files: inside.filter(({ progress }) => progress.size > 0) };
  }

  function load(path: string): Folder['files'] {
    const bytes = read(path);
    if (!bytes) return [];
    if (bytes.length > MAX_IGNORE_FILE_MIB * 2 ** 20) throw ignoreFileTooLarge(path);
    linesLeft -= bytes.filter((byte) => byte === 0x0a).length;
    if (linesLeft < 0) throw tooManyLines(path);
    const meter: Meter = (steps) => {
      stepsLeft -= steps;
      if (stepsLeft < 0) throw tooSlow(path);
    };
    return [{ progress: begin(parseIgnoreFile(bytes), meter), meter }];
  }

  function ignores(path: string, isFolder: boolean): boolean {
    const { parent, name } = split(path);
    if (parent === '' || name === '') return false;
    stepsLeft += STEPS_PER_PATH;
    for (const { progress, meter } of folderAt(parent).files) {
      const rule = decidingRule(progress, name, isFolder, meter);
      if (rule) return !rule.negated;
    }
    return false;
  }

  return ignores;
}

export function ignoreFileTooLarge(path: string): UsageError {
  return new UsageError(
    `${printable(path)} is too large: the limit for an ignore file is ${MAX_IGNORE_FILE_MIB} MiB.`,
  );
}

function tooManyLines(path: string): UsageError {
  return new UsageError(
    `With ${printable(path)}, the ignore files pass their limit of ${withCommas(MAX_LINES)} lines in all.`,
  );
}

function tooSlow(path: string): UsageError {
  const limit = `${withCommas(STEPS_AT_FIRST)} steps, and ${withCommas(STEPS_PER_PATH)} more for each path`;
  return new UsageError(
    `${printable(path)} takes too long to match: the limit is ${limit}. Use fewer wildcards in it.`,
  );
}

function split(path: string): { parent: string; name: string } {
  const start = path.lastIndexOf('/') + 1;
  return { parent: path.slice(0, start), name: toLatin1(path.slice(start)) };
}

/** In a submodule or a linked work tree, `.git` is a file that points to the folder. */
function gitFolderOf(repository: string, read: Read): string {
  const follow = (base: string, file: string, label: string): string | undefined => {
    const text = new TextDecoder().decode(read(posix.join(base, file))).trimEnd();
    if (text === '' || !text.startsWith(label)) return undefined;
    const target = text.slice(label.length);
    return /^([a-z]:)?\//i.test(target) ? target : posix.join(base, target);
  };
  const own = follow(repository, '.git', 'gitdir: ');
  return own === undefined ? `${repository}.git` : (follow(own, 'commondir', '') ?? own);
}
