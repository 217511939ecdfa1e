// What the editor needs to know of the files that are not open.
import { type Finding, isError } from '../core/diagnostics/finding.js';
import type { FileTree } from '../core/file-tree.js';
import { faultsOfFile } from '../engine/check.js';
import type { ProjectFile } from '../engine/discover.js';
import { toFindings } from '../engine/findings.js';
import type { Locator } from '../engine/locator.js';
import { mergeByRealPath } from '../engine/merge-roles.js';
import { namesIn } from '../engine/names.js';
import type { Policy } from '../engine/policy.js';
import { selected } from '../engine/project.js';
import { readFile } from '../engine/read.js';
import { isManifest } from '../hosts/host.js';
import type { Name } from '../hosts/rule.js';
import { walkOnDisk } from '../node/project.js';
import { skipsOnDisk } from '../node/skips.js';

/** By real path. */
export type Index = Map<string, SavedFile>;

export interface SavedFile {
  readonly file: ProjectFile;
  readonly names: readonly Name[];
  /** Only of a manifest, since one that is broken bears on the files that are open. */
  readonly errors: readonly Finding[];
}

/** Walks as `check` does, and pauses after each file, so that a large project never holds up an edit. */
export function* indexFiles(locator: Locator, disk: FileTree): Generator<void, Index> {
  const { policy } = locator;
  const found: ProjectFile[] = [];
  for (const file of walkOnDisk(locator, policy.top, skipsOnDisk(locator))) {
    if (file.kind !== 'folder') found.push(...selected([file], policy));
    yield;
  }
  const index: Index = new Map();
  for (const file of mergeByRealPath(found)) {
    index.set(file.real, readSaved(disk, file, policy));
    yield;
  }
  return index;
}

export function readSaved(disk: FileTree, file: ProjectFile, policy: Policy): SavedFile {
  const [readings, source] = [readFile(disk, file), policy.fromTop(file.path)];
  const faults = file.roles.some(isManifest) ? faultsOfFile(file, readings, policy).filter(isError) : [];
  return {
    file,
    names: readings.flatMap((reading) => namesIn(reading, source)),
    errors: toFindings(source, readings[0]?.text ?? '', faults),
  };
}
