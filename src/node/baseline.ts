// The findings that a project has chosen to live with for now. docs/cli.md gives the stored format.
import { createHash } from 'node:crypto';
import { lstatSync, readlinkSync } from 'node:fs';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { printable } from '../core/diagnostics/format.js';
import { type Content, toText } from '../core/diagnostics/text.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { MAX_FILE_BYTES } from '../core/file-limits.js';
import { contentOf, type FileTree, joinPath, parentPath, relativePath } from '../core/file-tree.js';
import { uniqueBy } from '../core/unique-by.js';
import type { CheckedFile } from '../engine/check.js';
import type { ProjectFile } from '../engine/discover.js';
import { boundsOfHeader } from '../engine/header-as-meant.js';
import { isDefinition } from '../hosts/host.js';
import { toTreePath } from '../trees/disk.js';
import { isMissing, resolveTarget } from '../trees/places.js';
import { type Entry, readEntries, writeEntries } from './baseline-file.js';
import type { DiskProject, Note } from './project.js';

/** A run that leaves out the other file does not find this again, so an update keeps it then. */
const NEEDS_OTHER_FILE = 'duplicate-name';

export class Baseline {
  /** As the user gave it. */
  readonly #path: string;
  /** The baseline's own. The entries' paths go from here, so that it does not matter where a command runs. */
  readonly #folder: string;
  #entries: ReadonlyMap<string, Entry>;

  /** Throws a `UsageError` that says why a baseline cannot be used. */
  constructor(path: string, mayBeMissing: boolean) {
    const parent = resolveTarget(parentPath(toTreePath(path)));
    if (!parent.ok) throw new UsageError(`The folder of the baseline ${printable(path)} cannot be found.`);
    if (isMissing(path) && !mayBeMissing)
      throw new UsageError(
        `The baseline ${printable(path)} does not exist. Add --update-baseline to write it.`,
      );
    this.#path = path;
    this.#folder = toTreePath(parent.value.real);
    this.#entries = isMissing(path) ? new Map() : readEntries(path);
  }

  /** Takes the recorded findings out of each file. */
  apply({ tree }: DiskProject, all: readonly CheckedFile[]): { checked: CheckedFile[]; notes: Note[] } {
    const notes: Note[] = [];
    const checked = all.map((outcome) => {
      const { file, source, findings } = outcome;
      if (findings.length === 0) return outcome;
      const digests = digestsOf(file, tree);
      const recorded = this.#entries.get(relativePath(this.#folder, file.path));
      const isSame = recorded !== undefined && digests.includes(recorded.header);
      if (digests.length === 0)
        notes.push({ source, remark: 'cannot be read, so no baseline can record it.' });
      else if (recorded && !isSame)
        notes.push({ source, remark: 'has changed, so the baseline hides none of its findings.' });
      if (!isSame) return outcome;

      // If a file has more findings of one kind than were recorded, it is not known which is new, so all are shown.
      const grown = [...countKinds(findings)].filter(
        ([kind, count]) => count > (recorded.findings[kind] ?? 0),
      );
      const shown = new Set(grown.map(([kind]) => kind));
      return { ...outcome, findings: findings.filter((finding) => shown.has(kindOf(finding))) };
    });
    return { checked, notes };
  }

  /** Writes the baseline anew for the paths that were checked, and keeps what it records of all others. */
  update({ tree, covers, otherFiles }: DiskProject, checked: readonly CheckedFile[]): void {
    const entries = new Map([...this.#entries].filter(([key]) => !covers(joinPath(this.#folder, key))));
    let isPartial: boolean | undefined;

    for (const { file, findings } of checked) {
      const key = relativePath(this.#folder, file.path);
      const before = this.#entries.get(key);
      const [header] = before || findings.length > 0 ? digestsOf(file, tree) : [];
      if (header === undefined) continue;
      const counts = countKinds(findings);
      const unseen =
        before?.header === header && !counts.has(NEEDS_OTHER_FILE) && before.findings[NEEDS_OTHER_FILE];
      if (unseen) isPartial ??= otherFiles().length > 0;
      if (unseen && isPartial) counts.set(NEEDS_OTHER_FILE, unseen);
      if (counts.size > 0) entries.set(key, { findings: Object.fromEntries(counts), header });
    }
    writeEntries(this.#path, entries);
    this.#entries = entries;
  }
}

/** A finding's place, wording and level do not count, since a later release may change them. */
function kindOf({ code, field }: Finding): string {
  return field === undefined ? code : `${code} ${field}`;
}

/** Each host may word one mistake in its own way, so a place counts once. */
function countKinds(findings: readonly Finding[]): Map<string, number> {
  const counts = new Map<string, number>();
  const distinct = uniqueBy(findings, (finding) => `${kindOf(finding)} ${finding.line}:${finding.column}`);
  for (const kind of distinct.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

/**
 * The digests by which an entry still holds for this file, of which the first is the one to record. An unchanged
 * file always matches, even if the release that recorded it could not tell where its header ends.
 */
function digestsOf(file: ProjectFile, tree: FileTree): string[] {
  const content = contentOf(tree, file, MAX_FILE_BYTES);
  if (content.ok)
    return [partThatCounts(content.value, file), content.value].map((part) => sha256(Buffer.from(part)));
  // A symlink that leads outside or nowhere has no content here, so the path of its target stands for it.
  const isLink = file.fault && !isMissing(file.path) && lstatSync(file.path).isSymbolicLink();
  return isLink ? [sha256(readlinkSync(file.path, 'buffer'))] : [];
}

/** The header, or the whole file if it has no header by its kind or if the header's end is in doubt. */
function partThatCounts(content: Content, { roles }: ProjectFile): Content {
  const text = toText(content);
  if (!text.ok || !roles.every(isDefinition)) return content;
  const bounds = roles.map(({ profile }) => boundsOfHeader(text.value, fieldsOf(profile)));
  return bounds.some(({ nearMiss }) => nearMiss !== undefined)
    ? content
    : text.value.slice(0, bounds[0]?.end);
}

/** The same with a byte order mark or CRLF. Latin-1 keeps each byte, whatever the real encoding is. */
function sha256(bytes: Buffer): string {
  const plain = bytes.toString('latin1').replace(/^\xEF\xBB\xBF|\r(?=\n)/g, '');
  return createHash('sha256').update(plain, 'latin1').digest('hex');
}
