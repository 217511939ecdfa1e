// The limits on a stranger's files. docs/cli.md lists them.
import type { Fault } from './diagnostics/fault.js';
import { withCommas } from './diagnostics/wording.js';

export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** For settings, manifests and the config, which unlike a body are parsed in full. */
export const MAX_JSON_BYTES = 1024 * 1024;

/** No system opens a longer path. */
export const MAX_PATH_LENGTH = 4096;

/** How many hooks, names or the like in one file get a check that is costly for each. */
export const MAX_CHECKED_ITEMS = 500;

export function tooLarge(maxBytes: number): Fault {
  return { code: 'limit-exceeded', expected: `a file of at most ${sizeInWords(maxBytes)}` };
}

export function sizeInWords(bytes: number): string {
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${withCommas(bytes)} bytes`;
}
