import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { errorCode } from './faults.js';
import { isInside } from './places.js';
import { readBounded } from './read.js';

/** Why a file is left alone, as a sentence. */
type Obstacle = string;

export const THROUGH_LINK: Obstacle = 'It is reached through a symlink.';
const OTHER_OWNER: Obstacle = 'Replacing it would change its owner or group.';

const OWNER_MAY_WRITE = 0o200;

/**
 * Puts `after` in the place of a file that held `before`, or changes nothing and says why.
 * Give `path` as it was reached, with its links unresolved: none may lie below the folder `within`.
 */
export function replaceFile(
  path: string,
  before: Uint8Array,
  after: string,
  within: string,
): Obstacle | undefined {
  return attempt(() => {
    if (leadsThroughLink(path, realpathSync.native(within))) return THROUGH_LINK;
    const old = lstatSync(path);
    return swapIn(path, after, old, () => {
      const current = readBounded(path);
      return current.ok && current.value.equals(before) && lstatSync(path).ctimeMs === old.ctimeMs;
    });
  });
}

/** Why `replaceFile` would leave a file alone, as far as that can be told without writing. */
export function foreseeObstacle(path: string, within: string): Obstacle | undefined {
  return attempt(() => {
    if (leadsThroughLink(path, realpathSync.native(within))) return THROUGH_LINK;
    accessSync(dirname(path), constants.W_OK);
    return obstacleIn(lstatSync(path));
  });
}

/** Creates or replaces a file. Throws a `UsageError` that says why, if it must be left alone. */
export function writeAtomically(path: string, text: string): void {
  const obstacle = attempt(() => swapIn(path, text, lstatSync(path, { throwIfNoEntry: false }), () => true));
  if (obstacle) throw new UsageError(`${printable(path)} is not written. ${obstacle}`);
}

function attempt(write: () => Obstacle | undefined): Obstacle | undefined {
  try {
    return write();
  } catch (error) {
    return `It cannot be written (${errorCode(error)}).`;
  }
}

/** Writes beside `path` and then renames, so that a killed run leaves the old file or the new. */
function swapIn(
  path: string,
  text: string,
  old: Stats | undefined,
  isUnchanged: () => boolean,
): Obstacle | undefined {
  const obstacle = old && obstacleIn(old);
  if (obstacle) return obstacle;
  const temporary = join(dirname(path), `.frontmatter-${crypto.randomUUID()}.tmp`);
  const descriptor = openSync(temporary, 'wx', old ? 0o600 : 0o666);
  try {
    try {
      if (old && !takeOwner(descriptor, old)) return OTHER_OWNER;
      writeFileSync(descriptor, text);
      if (old) fchmodSync(descriptor, old.mode);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (!isUnchanged()) return 'It changed while it was being checked.';
    renameSync(temporary, path);
    return undefined;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Renaming over a file needs write permission on its folder, not on the file, so the system would stop none of these. */
function obstacleIn(file: Stats): Obstacle | undefined {
  if (file.isSymbolicLink()) return 'It is a symlink.';
  if (!file.isFile()) return 'It is not a regular file.';
  if ((file.mode & OWNER_MAY_WRITE) === 0) return 'It is read-only.';
  if (file.nlink > 1) return 'It has other hard links, which would keep the old text.';
  return undefined;
}

/** Root can give a file to anyone. Others can only give it to a group of their own. */
function takeOwner(descriptor: number, { uid, gid }: Stats): boolean {
  const created = fstatSync(descriptor);
  try {
    if (created.uid !== uid || created.gid !== gid) fchownSync(descriptor, uid, gid);
    return true;
  } catch {
    return false;
  }
}

function leadsThroughLink(path: string, within: string): boolean {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (lstatSync(folder).isSymbolicLink() && !liesAbove(folder, within)) return true;
  }
  return false;
}

/** Whether a link is on the way to `within`, or is the system's own, as `/tmp` is on macOS. */
function liesAbove(link: string, within: string): boolean {
  const parent = realpathSync.native(dirname(link));
  if (isInside(within, parent)) return false;
  return parent === dirname(parent) || isInside(realpathSync.native(link), within);
}
