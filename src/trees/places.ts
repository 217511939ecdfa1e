import { sep } from 'node:path';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { OUTSIDE_ROOT } from '../core/file-tree.js';
import { DANGLING, errorCode, systemFault } from './faults.js';
import { DISK, type FileSystem } from './file-system.js';

export interface Target {
  /** With every link resolved. */
  readonly real: string;
  readonly isFolder: boolean;
}

/** The folders into which a link may lead. */
export class AllowedFolders {
  readonly #folders: readonly string[];

  /** A path that cannot be resolved allows nothing. */
  constructor(paths: readonly string[], fs: FileSystem = DISK) {
    this.#folders = paths
      .map((path) => resolveTarget(path, fs))
      .flatMap((target) => (target.ok ? [target.value.real] : []));
  }

  confine(target: Result<Target>): Result<Target> {
    return !target.ok || this.#folders.some((folder) => isInside(folder, target.value.real))
      ? target
      : fail(OUTSIDE_ROOT);
  }
}

export function resolveTarget(path: string, fs: FileSystem = DISK): Result<Target> {
  try {
    const real = String(fs.realpathSync.native?.(path) ?? fs.realpathSync(path));
    return succeed({ real, isFolder: fs.statSync(real).isDirectory() });
  } catch (error) {
    return fail(errorCode(error) === 'ENOENT' && !isMissing(path, fs) ? DANGLING : systemFault(error));
  }
}

/** The same for every hard link to one file, and for no other file. Resolve other links first. */
export function identityOf(real: string, fs: FileSystem = DISK): string {
  try {
    // A plain number would round a large inode's, and take two files for one.
    const { dev, ino, nlink } = fs.statSync(real, { bigint: true });
    return nlink > 1 && ino > 0 ? `${dev}:${ino}` : real;
  } catch {
    return real;
  }
}

/** Nothing is at this path, not even a dangling symlink. */
export function isMissing(path: string, fs: FileSystem = DISK): boolean {
  try {
    fs.lstatSync(path);
    return false;
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(errorCode(error));
  }
}

/** Both paths are absolute and normalised. A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
