import { MAX_FILE_BYTES } from '../workspace/read.js';

const MAX_FILES = 100_000;

export interface ReadOptions {
  /** Also refuse a misspelled field. A malformed delimiter is always refused. */
  readonly strict?: boolean | undefined;
  /** A larger file is refused, unread. The default is 4 MiB. */
  readonly maxFileBytes?: number | undefined;
  /** A root with more entries is refused. The default is 100,000. */
  readonly maxFiles?: number | undefined;
}

export interface Limits {
  readonly maxFileBytes: number;
  readonly maxFiles: number;
}

export function limitsOf({ maxFileBytes = MAX_FILE_BYTES, maxFiles = MAX_FILES }: ReadOptions): Limits {
  // NaN would switch a limit off without a word.
  if (![maxFileBytes, maxFiles].every((limit) => typeof limit === 'number' && limit >= 0))
    throw new TypeError('maxFileBytes and maxFiles must be numbers from 0');
  return { maxFileBytes, maxFiles };
}
