// Compares two versions of a project. docs/architecture.md follows a commit through these steps.
import { withCommas } from '../../core/diagnostics/wording.js';
import { sizeInWords } from '../../core/file-limits.js';
import type { VersionedTree } from '../../core/file-tree.js';
import type { Reading } from '../../hosts/reader.js';
import type { Policy } from '../policy.js';
import { readFile } from '../read.js';
import { changedAttributes, filteredFiles, isAttributesFile } from './attributes.js';
import { changedCode } from './changed-code.js';
import { changedPaths, MAX_CHANGED_PATHS } from './changed-paths.js';
import { compareFile, type FileOptions } from './file.js';
import { MAX_ITEMS } from './items.js';
import { lostAgents } from './lost-agents.js';
import { findMoves, type Moves, moveItems } from './moves.js';
import { nameClashes } from './name-clashes.js';
import { type Item, pastLimit, sourceOf } from './review.js';
import { differingFiles, MAX_READ_BYTES, openSide, type Side, summariseFiles } from './side.js';
import { changedWorkflows } from './workflows.js';

export const MAX_COMPARED_FILES = 5000;

export interface TreeComparison {
  readonly items: readonly Item[];
  readonly changed: ReadonlySet<string>;
  /** The changed paths that were compared by their meaning, or are for review. */
  readonly judged: ReadonlySet<string>;
  /** The files that hosts load in the later version, by their paths. */
  readonly files: Side['files'];
  /** Whether a host loads or runs the file at this path of the later version. */
  readonly matters: (path: string) => boolean;
}

export function compareTrees(
  oldTree: VersionedTree,
  newTree: VersionedTree,
  policy: Policy,
  excerpt = false,
): TreeComparison {
  const changed = changedPaths(oldTree, newTree);
  if (!changed) return tooLarge(`${withCommas(MAX_CHANGED_PATHS)} changed paths`);

  const before = openSide(oldTree, newTree, policy, changed);
  const after = openSide(newTree, oldTree, policy, changed);
  const differing = differingFiles(before, after, changed);
  const maxFiles = withCommas(MAX_COMPARED_FILES);
  if (differing.size > MAX_COMPARED_FILES)
    return tooLarge(`${maxFiles} changed definitions and other files that carry authority`, changed);
  if (!summariseFiles(before, after, differing))
    return tooLarge(`${sizeInWords(MAX_READ_BYTES)} of files that carry authority`, changed);

  const moves = findMoves(before, after, changed);
  const options = { levels: policy.levels, excerpt, movedFolders: moves.folders };
  const inFiles = compareFiles(before, after, differing, moves, options);

  const { items: inCode, code } = changedCode(before, after, changed, moves);
  const unread = [
    ...inCode,
    ...changedAttributes(changed, oldTree, newTree),
    ...filteredFiles(
      [...after.files.keys()].filter((path) => changed.has(path)),
      newTree,
    ),
    ...nameClashes(after, changed),
    ...changedWorkflows(changed, oldTree, newTree),
  ];
  const flagged = new Set(unread.map(({ source }) => source));
  const isJudged = (path: string): boolean =>
    differing.has(path) || flagged.has(sourceOf(path)) || isAttributesFile(path);

  return {
    items: [
      ...inFiles,
      ...(unread.length > MAX_COMPARED_FILES
        ? [pastLimit(`${maxFiles} changed files that cannot be compared`)]
        : unread),
      ...lostAgents(before, after),
      ...moveItems(moves),
    ],
    changed,
    judged: new Set([...changed].filter(isJudged)),
    files: after.files,
    matters: (path) =>
      after.files.has(path) || Boolean(code.reasonFor({ ...newTree.resolve(path), roles: [] })),
  };
}

/** A file that has moved is compared with what it was at its old path. */
function compareFiles(
  before: Side,
  after: Side,
  differing: ReadonlySet<string>,
  moves: Moves,
  options: FileOptions,
): Item[] {
  for (const { tree, files } of [before, after])
    tree.willRead?.([...differing].filter((path) => files.has(path)));
  const oldPaths = new Map(Array.from(moves.files, ([from, to]) => [to, from]));
  const kept: Item[][] = [];
  let [count, isBlocked] = [0, false];
  for (const path of differing) {
    if (moves.files.has(path) || moves.removedSidecars.has(path)) continue;
    const from = oldPaths.get(path) ?? path;
    const isEdited = before.tree.versionOf(from) !== after.tree.versionOf(path);
    const change = {
      source: sourceOf(path),
      before: readingsAt(before, from),
      after: readingsAt(after, path),
      isEdited,
    };
    const items = compareFile(change, options);
    const errors = items.filter(({ finding }) => finding?.severity === 'error');
    count += items.reduce((sum, { changes }) => sum + (changes.length || 1), 0);
    // Past the limit, only an error can still alter the verdict.
    if (count <= MAX_ITEMS) kept.push(items);
    else if (!isBlocked) kept.push(errors);
    isBlocked ||= errors.length > 0;
  }
  return [
    ...kept.flat(),
    ...(count > MAX_ITEMS ? [pastLimit(`${withCommas(MAX_ITEMS)} changes and errors`)] : []),
  ];
}

function readingsAt({ tree, files }: Side, path: string): Reading[] {
  const file = files.get(path);
  return file ? readFile(tree, file) : [];
}

export function tooLarge(limit: string, changed: ReadonlySet<string> = new Set()): TreeComparison {
  return { items: [pastLimit(limit)], changed, judged: new Set(), files: new Map(), matters: () => true };
}
