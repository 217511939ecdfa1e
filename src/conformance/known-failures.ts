import { readFileSync } from 'node:fs';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';

/** Reads one case's id, or one kind of difference, from each line. Blank lines, and whatever follows a `#`, are skipped. */
export function readKnownFailures(path: string): Set<string> {
  try {
    const lines = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).split('\n');
    return new Set(lines.map((line) => line.replace(/#.*/s, '').trim()).filter(Boolean));
  } catch (error) {
    const cause = error instanceof Error && 'code' in error ? ` (${error.code})` : '';
    throw new UsageError(`cannot read ${printable(path)}${cause}. Give a UTF-8 file with one entry a line.`);
  }
}
