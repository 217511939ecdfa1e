import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { readBounded } from './read.js';

/**
 * Puts `content` in the place of a file that held `original`, in one step, so that a killed run leaves the
 * old file or the new. Gives false, and changes nothing, if the file no longer holds `original`.
 */
export function replaceFile(path: string, original: Uint8Array, content: string): boolean {
  const { mode, uid, gid } = statSync(path);
  const temporary = join(dirname(path), `.frontmatter-${crypto.randomUUID()}.tmp`);
  const descriptor = openSync(temporary, 'wx', 0o600);
  try {
    try {
      writeFileSync(descriptor, content);
      // Only root can give a file away, and must, or a run in a container would take the file from its owner.
      if (process.geteuid?.() === 0) fchownSync(descriptor, uid, gid);
      fchmodSync(descriptor, mode);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    const current = readBounded(path);
    if (!current.ok || !current.value.equals(original)) return false;
    renameSync(temporary, path);
    return true;
  } finally {
    rmSync(temporary, { force: true });
  }
}
