// Compares two versions of a project. docs/architecture.md follows a commit through these steps.
import type { VersionedTree } from '../../core/file-tree.js';
import type { Reading } from '../../hosts/reader.js';
import type { Levels } from '../../rules/registry.js';
import type { Policy } from '../policy.js';
import { readFile } from '../read.js';
import { changedAttributes, filteredFiles, isAttributesFile } from './attributes.js';
import { type ChangedFile, type Limit, pastLimit } from './change.js';
import { changedCode } from './changed-code.js';
import { changedPaths, MAX_CHANGED_PATHS } from './changed-paths.js';
import { compareFile } from './file.js';
import { changesOfMoves, findMoves, type Moves } from './moves.js';
import { nameClashes } from './name-clashes.js';
import { changedNames } from './names.js';
import { unfollowedFiles } from './programs.js';
import { differingFiles, MAX_READ_BYTES, openSide, type Side, summariseFiles } from './side.js';
import { changedWorkflows } from './workflows.js';

export const MAX_COMPARED_FILES = 5000;

export interface TreeComparison {
  /** Each file is read only when it is asked for, so that no more than one is in memory. It can be iterated once. */
  readonly files: Iterable<ChangedFile>;
  readonly changed: ReadonlySet<string>;
  /** The changed paths that were compared by their meaning, or are for review. */
  readonly judged: ReadonlySet<string>;
  /** The files whose commands may run more than the gate can tell. */
  readonly unfollowed: readonly string[];
  /** The files that hosts load in the later version, by their paths. */
  readonly loaded: Side['files'];
  /** Whether a host loads or runs the file at this path of the later version. */
  readonly matters: (path: string) => boolean;
}

export function compareTrees(oldTree: VersionedTree, newTree: VersionedTree, policy: Policy): TreeComparison {
  const changed = changedPaths(oldTree, newTree);
  if (!changed) return tooLarge('changed-paths', MAX_CHANGED_PATHS);

  const before = openSide(oldTree, newTree, policy, changed);
  const after = openSide(newTree, oldTree, policy, changed);
  const differing = differingFiles(before, after, changed);
  if (differing.size > MAX_COMPARED_FILES) return tooLarge('compared-files', MAX_COMPARED_FILES, changed);
  if (!summariseFiles(before, after, differing)) return tooLarge('bytes', MAX_READ_BYTES, changed);

  const moves = findMoves(before, after, changed);
  const { files: code, isCode } = changedCode(before, after, changed, moves, policy.config.watch ?? []);
  const unread = [
    ...code,
    ...changedAttributes(changed, oldTree, newTree),
    ...filteredFiles(
      [...after.files.keys()].filter((path) => changed.has(path)),
      newTree,
    ),
    ...nameClashes(after, changed),
    ...changedWorkflows(changed, oldTree, newTree),
  ];
  const flagged = new Set(unread.map(({ path }) => path));
  const isJudged = (path: string): boolean =>
    differing.has(path) || flagged.has(path) || isAttributesFile(path);

  function* files(): Generator<ChangedFile> {
    yield* compareFiles(before, after, differing, moves, policy.levels);
    yield* unread.length > MAX_COMPARED_FILES ? [pastLimit('unread-files', MAX_COMPARED_FILES)] : unread;
    yield* changedNames(before, after, differing, moves);
    yield* changesOfMoves(moves);
  }
  return {
    files: files(),
    changed,
    judged: new Set([...changed].filter(isJudged)),
    unfollowed: unfollowedFiles(after.summaries),
    loaded: after.files,
    matters: (path) => after.files.has(path) || isCode(path),
  };
}

/** A file that has moved is compared with what it was at its old path. */
function* compareFiles(
  before: Side,
  after: Side,
  differing: ReadonlySet<string>,
  moves: Moves,
  levels: Levels,
): Generator<ChangedFile> {
  for (const { tree, files } of [before, after])
    tree.willRead?.([...differing].filter((path) => files.has(path)));
  const oldPaths = new Map(Array.from(moves.files, ([from, to]) => [to, from]));
  for (const path of differing) {
    if (moves.files.has(path) || moves.removedSidecars.has(path)) continue;
    const from = oldPaths.get(path) ?? path;
    const isEdited = before.tree.versionOf(from) !== after.tree.versionOf(path);
    const versions = { path, before: readingsAt(before, from), after: readingsAt(after, path), isEdited };
    yield compareFile(versions, levels, moves.folders);
  }
}

function readingsAt({ tree, files }: Side, path: string): Reading[] {
  const file = files.get(path);
  return file ? readFile(tree, file) : [];
}

export function tooLarge(
  limit: Limit,
  most: number,
  changed: ReadonlySet<string> = new Set(),
): TreeComparison {
  const files = [pastLimit(limit, most)];
  return { files, changed, judged: new Set(), unfollowed: [], loaded: new Map(), matters: () => true };
}
