// The findings that a project has chosen to live with for now. docs/cli.md gives the stored format.
import { createHash } from 'node:crypto';
import { lstatSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { TypeOf } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { formatDiagnostic, printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { decodeJson } from '../core/json.js';
import { MAX_FILE_BYTES, sizeInWords } from '../engine/limits.js';
import { contentOf, parentPath } from '../engine/tree.js';
import { CHECKER_RULES } from '../rules/registry.js';
import { toTreePath } from '../trees/disk.js';
import { isMissing, resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import { writeAtomically } from '../trees/replace.js';
import type { Project, ProjectFile } from '../workspace/project.js';
import type { CheckedFile } from './file.js';
import { headerAsMeant } from './header-as-meant.js';

const VERSION = 1;
const MAX_BASELINE_BYTES = 16 * 1024 * 1024;

const entry = D.exact({
  /** How many of each kind. */
  findings: D.required(D.record(D.refine(D.integer, (count) => count > 0, 'a count of at least 1'))),
  header: D.required(D.refine(D.string, (text) => /^[0-9a-f]{64}$/.test(text), 'a SHA-256 in hexadecimal')),
});
const stored = D.exact({ files: D.required(D.record(entry)), version: D.required(D.literal(VERSION)) });
const anyVersion = D.struct({ version: D.required(D.integer) });

type Entry = TypeOf<typeof entry>;

/** A kind of these is the bare code, since they concern no one field. */
const ACROSS_FILES = CHECKER_RULES.filter(({ project }) => project).map(({ code }) => code);

export interface Baseline {
  /** As the user gave it. */
  readonly path: string;
  /** The baseline's own. The entries' paths go from here, so that it does not matter where a command runs. */
  readonly folder: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

/** Throws a `UsageError` that says why a baseline cannot be used. */
export function openBaseline(path: string, { mayBeMissing }: { mayBeMissing: boolean }): Baseline {
  const name = printable(path);
  const parent = resolveTarget(parentPath(toTreePath(path)));
  if (!parent.ok) throw new UsageError(`The folder of the baseline ${name} cannot be found.`);
  const folder = toTreePath(parent.value.real);
  if (isMissing(path)) {
    if (mayBeMissing) return { path, folder, entries: new Map() };
    throw new UsageError(`The baseline ${name} does not exist. Add --update-baseline to write it.`);
  }

  const target = resolveTarget(path);
  const content = target.ok ? readBounded(target.value.real, MAX_BASELINE_BYTES) : target;
  const result = decodeJson(path, content, stored, 'invalid-value');
  if (result.ok) return { path, folder, entries: new Map(Object.entries(result.value.files)) };

  const other = decodeJson(path, content, anyVersion, 'invalid-value');
  if (other.ok && other.value.version > VERSION) {
    throw new UsageError(
      `The baseline ${name} has version ${other.value.version}, which is newer than this release reads. Upgrade frontmatter-decoder.`,
    );
  }
  const remedy = `The baseline ${name} cannot be used. Mend it, or delete it and add --update-baseline.`;
  throw new UsageError([remedy, ...result.diagnostics.map(formatDiagnostic)].join('\n'));
}

/** Takes the recorded findings out of each file. */
export function applyBaseline(
  { folder, entries }: Baseline,
  project: Project,
  checked: readonly CheckedFile[],
): CheckedFile[] {
  return checked.map((outcome) => {
    const { file, findings } = outcome;
    if (findings.length === 0) return outcome;
    const withNote = (remark: string): CheckedFile => ({ note: { source: file.source, remark }, ...outcome });
    const header = digestOf(file, project);
    if (header === undefined) return withNote('cannot be read, so no baseline can record it.');
    const recorded = entries.get(posix.relative(folder, file.path));
    if (!recorded) return outcome;
    if (recorded.header !== header)
      return withNote('has changed, so the baseline hides none of its findings.');

    // Where a kind has grown, nothing tells the new finding from the old ones, so all are shown.
    const grown = [...countKinds(findings)].filter(([kind, count]) => count > (recorded.findings[kind] ?? 0));
    const shown = new Set(grown.map(([kind]) => kind));
    return { ...outcome, findings: findings.filter((finding) => shown.has(kindOf(finding))) };
  });
}

/** Writes the baseline anew for the paths that were checked, and keeps what it records of all others. */
export function updateBaseline(old: Baseline, project: Project, checked: readonly CheckedFile[]): Baseline {
  const { path, folder } = old;
  const entries = new Map([...old.entries].filter(([key]) => !project.covers(toTreePath(folder, key))));
  // A finding across files is not found again when its other file is left out, and must not be lost.
  const others = [...entries.values()];
  const unseen = ACROSS_FILES.filter((code) => others.some(({ findings }) => findings[code]));

  for (const { file, findings } of checked) {
    const key = posix.relative(folder, file.path);
    const before = old.entries.get(key);
    const header = before || findings.length > 0 ? digestOf(file, project) : undefined;
    if (header === undefined) continue;
    const counts = countKinds(findings);
    for (const code of before?.header === header ? unseen : []) {
      const count = before?.findings[code];
      if (count && !counts.has(code)) counts.set(code, count);
    }
    if (counts.size > 0) entries.set(key, { findings: sorted(counts), header });
  }

  const text = `${JSON.stringify({ files: sorted(entries), version: VERSION }, null, 2)}\n`;
  if (Buffer.byteLength(text) > MAX_BASELINE_BYTES) {
    const limit = sizeInWords(MAX_BASELINE_BYTES);
    throw new UsageError(`${printable(path)} is not written. It would pass ${limit}: check fewer files.`);
  }
  writeAtomically(path, text);
  return { path, folder, entries };
}

/** Neither place nor wording counts, since a later release may improve them. */
function kindOf({ code, field }: Finding): string {
  return field === undefined ? code : `${code} ${field}`;
}

function countKinds(findings: readonly Finding[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of findings.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

function sorted<T>(map: ReadonlyMap<string, T>): Record<string, T> {
  return Object.fromEntries([...map].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Gives `undefined` for a file in which a change could not be seen. */
function digestOf(file: ProjectFile, { tree }: Project): string | undefined {
  const content = contentOf(tree, file, MAX_FILE_BYTES);
  if (content.ok)
    return sha256(Buffer.from(file.manifest ? content.value : headerAsMeant(content.value, file.roles)));
  // Of a link that leads out or nowhere, the project holds only the target's name.
  const isLink = file.fault && !isMissing(file.path) && lstatSync(file.path).isSymbolicLink();
  return isLink ? sha256(readlinkSync(file.path, 'buffer')) : undefined;
}

/** The same with a byte order mark or CRLF. Latin-1 keeps each byte, whatever the real encoding is. */
function sha256(bytes: Buffer): string {
  const plain = bytes.toString('latin1').replace(/^\xEF\xBB\xBF|\r(?=\n)/g, '');
  return createHash('sha256').update(plain, 'latin1').digest('hex');
}
