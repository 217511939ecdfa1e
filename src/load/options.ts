import { MAX_FILE_BYTES } from '../core/file-limits.js';
import { DISK, type FileSystem } from '../trees/file-system.js';
import type { Layout, Naming } from './layout.js';

export interface ReadOptions {
  /** As when decoding, except that a malformed delimiter is always refused. */
  readonly strict?: boolean | undefined;
  /** What to read from. The default is `node:fs`. */
  readonly fs?: FileSystem | undefined;
  /** How many levels of subfolders to search. The default is all for commands and agents, and none for skills. */
  readonly depth?: number | undefined;
  /** With `path`, `git/status.md` is `git:status`, whatever its header says. The default is `header`. */
  readonly naming?: Naming | undefined;
  /** A larger file is refused, unread. The default is 4 MiB. */
  readonly maxFileBytes?: number | undefined;
  /** A root with more entries is refused. The default is 100,000. */
  readonly maxFiles?: number | undefined;
  /** A root that takes a catalog past this is refused. The default is 512 MiB. */
  readonly maxTotalBytes?: number | undefined;
}

/** The options, checked, with every default filled in. */
export type Settings = {
  readonly [K in Exclude<keyof ReadOptions, 'depth' | 'strict'>]-?: NonNullable<ReadOptions[K]>;
} & { readonly depth: Readonly<Record<Layout, number>>; readonly strict: boolean | undefined };

const FS_FUNCTIONS: readonly (keyof FileSystem)[] = [
  'realpathSync',
  'statSync',
  'lstatSync',
  'opendirSync',
  'openSync',
  'fstatSync',
  'readSync',
  'closeSync',
];

export function settingsOf({
  strict,
  fs = DISK,
  depth,
  naming = 'header',
  maxFileBytes = MAX_FILE_BYTES,
  maxFiles = 100_000,
  maxTotalBytes = 512 * 2 ** 20,
}: ReadOptions): Settings {
  const limits = { maxFileBytes, maxFiles, maxTotalBytes };
  for (const [option, limit] of Object.entries({ ...limits, ...(depth !== undefined && { depth }) })) {
    // NaN would switch a limit off without a word.
    if (!(typeof limit === 'number' && limit >= 0)) throw new TypeError(`${option} must be a number from 0`);
  }
  if (naming !== 'header' && naming !== 'path') throw new TypeError("naming is 'header' or 'path'");
  const lacking = FS_FUNCTIONS.filter((name) => typeof fs?.[name] !== 'function');
  if (lacking.length > 0) throw new TypeError(`fs lacks ${lacking.join(', ')}`);
  return {
    strict,
    fs,
    naming,
    ...limits,
    depth: { skills: depth ?? 0, commands: depth ?? Number.POSITIVE_INFINITY },
  };
}
