// The baseline as it is stored. It can be far larger than a config, so it is parsed without the places of its values.
import { isMap } from '../authority/values.js';
import { printable } from '../core/diagnostics/format.js';
import { toText } from '../core/diagnostics/text.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { sizeInWords } from '../core/file-limits.js';
import { resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import { writeAtomically } from '../trees/replace.js';

const VERSION = 1;
const MAX_BASELINE_BYTES = 16 * 1024 * 1024;

export interface Entry {
  /** How many there are of each `CODE` or `CODE FIELD`. */
  readonly findings: Readonly<Record<string, number>>;
  /** A SHA-256. */
  readonly header: string;
}

/** Throws a `UsageError` that says what is wrong with the file. */
export function readEntries(path: string): Map<string, Entry> {
  const broken = (cause: string): UsageError =>
    new UsageError(
      `The baseline ${printable(path)} cannot be used: ${cause}.\nFix it, or delete it and add --update-baseline.`,
    );
  const target = resolveTarget(path);
  const bytes = target.ok ? readBounded(target.value.real, MAX_BASELINE_BYTES) : target;
  const text = bytes.ok ? toText(bytes.value) : bytes;
  if (!text.ok) throw broken(`expected ${text.faults[0].expected}`);

  const stored = parse(text.value);
  if (stored === undefined)
    throw broken(/^<{7} /m.test(text.value) ? 'it holds a merge conflict' : 'it is not valid JSON');
  const { version, files, ...others } = isMap(stored) ? stored : {};
  if (typeof version === 'number' && version > VERSION) {
    throw new UsageError(
      `The baseline ${printable(path)} has version ${version}, which is newer than this release reads. Upgrade frontmatter-decoder.`,
    );
  }
  if (version !== VERSION || !isMap(files) || Object.keys(others).length > 0)
    throw broken(`expected just "files", and "version": ${VERSION}`);

  const entries = new Map<string, Entry>();
  for (const [key, entry] of Object.entries(files)) {
    if (isEntry(entry)) entries.set(key, entry);
    else
      throw broken(
        `the entry of ${printable(key.slice(0, 200))} needs just "findings", with counts from 1, and a SHA-256 as "header"`,
      );
  }
  return entries;
}

export function writeEntries(path: string, entries: ReadonlyMap<string, Entry>): void {
  const files = sorted(
    Array.from(entries, ([key, { findings, header }]) => [
      key,
      { findings: sorted(Object.entries(findings)), header },
    ]),
  );
  const text = `${JSON.stringify({ files, version: VERSION }, null, 2)}\n`;
  if (Buffer.byteLength(text) > MAX_BASELINE_BYTES)
    throw new UsageError(
      `${printable(path)} is not written. It would pass ${sizeInWords(MAX_BASELINE_BYTES)}: check fewer files.`,
    );
  writeAtomically(path, text);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

function isEntry(value: unknown): value is Entry {
  if (!isMap(value) || Object.keys(value).length !== 2) return false;
  const { findings, header } = value;
  const isCount = (count: unknown): boolean => Number.isSafeInteger(count) && Number(count) > 0;
  return (
    typeof header === 'string' &&
    /^[0-9a-f]{64}$/.test(header) &&
    isMap(findings) &&
    Object.values(findings).every(isCount)
  );
}

function sorted<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
