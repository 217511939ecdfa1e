import { constants } from 'node:fs';
import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { MAX_FILE_BYTES, tooLarge } from '../core/file-limits.js';
import { unreadable } from '../core/file-tree.js';
import { systemFault } from './faults.js';
import { DISK, type FileSystem } from './file-system.js';

// Opening a FIFO must not wait, and a file that became a link since it was confined must not open.
const FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW | constants.O_NOCTTY;

/** Reads a regular file whole, or not at all. Resolve links in `path` first. */
export function readBounded(
  path: string,
  maxBytes: number = MAX_FILE_BYTES,
  fs: FileSystem = DISK,
): Result<Buffer> {
  try {
    const descriptor = fs.openSync(path, FLAGS);
    try {
      return readOpenFile(descriptor, maxBytes, fs);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    return fail(systemFault(error));
  }
}

function readOpenFile(descriptor: number, maxBytes: number, fs: FileSystem): Result<Buffer> {
  const stats = fs.fstatSync(descriptor);
  if (!stats.isFile()) return fail(unreadable('It is a folder, a FIFO or a device, not a regular file.'));
  const size = Number(stats.size);
  if (size > maxBytes) return fail(tooLarge(maxBytes));

  // The extra byte shows a file that has grown.
  const bytes = Buffer.allocUnsafe(size + 1);
  let length = 0;
  let count: number;
  do {
    count = fs.readSync(descriptor, bytes, length, bytes.length - length, length);
    length += count;
  } while (count > 0 && length < size);
  return length === size
    ? succeed(bytes.subarray(0, length))
    : fail(unreadable('It changed while it was read.'));
}
