import { constants } from 'node:fs';
import { type Fault, fail, type Result, succeed } from '../diagnostics/fault.js';
import { withCommas } from '../diagnostics/wording.js';
import { systemFault, unreadable } from './faults.js';
import { DISK, type FileSystem } from './file-system.js';

export const MAX_FILE_BYTES = 4 * 1024 * 1024;
/** For a manifest or a config. */
export const MAX_JSON_BYTES = 1024 * 1024;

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

export function tooLarge(maxBytes: number): Fault {
  return { code: 'limit-exceeded', expected: `a file of at most ${sizeInWords(maxBytes)}` };
}

export function sizeInWords(bytes: number): string {
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${withCommas(bytes)} bytes`;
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
