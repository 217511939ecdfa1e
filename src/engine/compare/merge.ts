// What a merge can add to a change, when base has gained commits since the change was branched off at `fork`.
import { canonical } from '../../authority/values.js';
import { parentPath, type VersionedTree } from '../../core/file-tree.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import type { ProjectFile } from '../discover.js';
import { readFile } from '../read.js';
import { type ChangedFile, forReview } from './change.js';
import { changedPaths } from './changed-paths.js';
import { MAX_COMPARED_FILES, type TreeComparison } from './trees.js';

export interface Merge {
  readonly fork: VersionedTree;
  readonly base: VersionedTree;
  readonly head: VersionedTree;
}

/** `merged` compares base with and without head's files. */
export function risksOfMerge(merged: TreeComparison, merge: Merge): ChangedFile[] {
  const flagged = (paths: readonly string[], code: 'carried-along' | 'edited-twice'): ChangedFile[] =>
    paths.slice(0, MAX_COMPARED_FILES).map((path) => forReview(path, { code }));
  return [
    ...flagged(carriedAlong(merged, merge), 'carried-along'),
    ...flagged(editedTwice(merged, merge), 'edited-twice'),
  ];
}

/**
 * git carries an edit along to wherever base has moved its file, and a new file to wherever base has moved its folder.
 * This finds head's changed paths that may so end up where a host loads or runs them.
 */
function carriedAlong({ changed, matters }: TreeComparison, { fork, base, head }: Merge): string[] {
  const has = (tree: VersionedTree, path: string): boolean => tree.versionOf(path) !== undefined;
  const orphans = [...changed].filter((path) => {
    let origin = path;
    while (!has(fork, origin)) origin = parentPath(origin);
    return has(head, path) && !has(base, origin);
  });
  const sinceFork = orphans.length > 0 && changedPaths(fork, base);
  if (!sinceFork) return orphans;

  const arrivals = [...sinceFork].filter((path) => !has(fork, path));
  const versionsOf = (paths: readonly string[]): Set<string | undefined> =>
    new Set(paths.map((path) => base.versionOf(path)));
  const [all, loaded] = [versionsOf(arrivals), versionsOf(arrivals.filter(matters))];
  // A file that base has both moved and edited may be any of the arrivals.
  return orphans.filter((path) =>
    all.has(fork.versionOf(path)) ? loaded.has(fork.versionOf(path)) : loaded.size > 0,
  );
}

/** One side may drop a denial of a tool that is not listed, while the other lists the tool since it is denied. */
function editedTwice({ changed, loaded }: TreeComparison, { fork, base, head }: Merge): string[] {
  return [...changed].filter((path) => {
    const [file, trees] = [loaded.get(path), [fork, base, head]];
    const versions = new Set(trees.flatMap((tree) => tree.versionOf(path) ?? []));
    if (!file || versions.size < trees.length) return false;
    const [original, ...edits] = trees.map((tree) => statedIn(tree, file));
    return edits.every((edit) => edit !== original);
  });
}

/** All that a file says about authority, whether or not it has an effect. */
function statedIn(tree: VersionedTree, file: ProjectFile): string | undefined {
  const capabilities = readFile(tree, file).flatMap(capabilitiesOf);
  return canonical(
    capabilities.map((each) => [each.id, each.value, each.runs, each.kind === 'tool' && each.except.items]),
  );
}
