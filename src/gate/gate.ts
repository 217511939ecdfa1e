import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_JSON_BYTES } from '../engine/limits.js';
import { nameOf } from '../engine/tree.js';
import { HOSTS, type PresetName } from '../hosts/hosts.js';
import { decodeConfig } from '../workspace/config.js';
import { Locator } from '../workspace/locator.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { judgeChanges, judgeConfig } from './changes.js';
import { CommitTree } from './commit-tree.js';
import { notJudged, pastLimit, RISK, toDetail } from './concerns.js';
import { conclude, type Decision } from './decision.js';
import {
  areTooMany,
  changesBetween,
  type Folder,
  leavesOf,
  MAX_CHANGED_PATHS,
  MAX_PATHS,
  overlay,
  readFolders,
} from './folders.js';
import { mergeBases, resolveCommit } from './git.js';
import { movedAmong } from './moves.js';
import type { Commit } from './named-files.js';
import { Objects } from './objects.js';
import { MAX_CHANGED_DEFINITIONS, Stakes } from './stakes.js';

const TOO_MANY_PATHS = pastLimit(`commits of at most ${withCommas(MAX_PATHS)} paths`, 'Nothing was judged.');

const TOO_MANY_CHANGES = pastLimit(
  `at most ${withCommas(MAX_CHANGED_PATHS)} changed paths since the merge base`,
  'Nothing was judged. Split the change, or bring it up to date.',
);

const MOVED =
  'Base has since moved or removed this file or its folder, and a merge may put it among the definitions.';

const MANIFEST_NAMES = new Set(
  HOSTS.flatMap(({ plugins }) => plugins?.manifests.map(({ path }) => nameOf(path)) ?? []),
);

export interface GateRequest {
  readonly base: string;
  readonly head: string;
  readonly preset?: PresetName;
  readonly excerpt?: boolean;
}

/** What decides comes from base, and what is judged comes from head. */
export function decide(request: GateRequest): Decision {
  const commits = {
    base: resolveCommit(request.base, '--base'),
    head: resolveCommit(request.head, '--head'),
  };
  // After criss-cross merges there are several, and the change must be safe against each.
  const forks = mergeBases(commits.base, commits.head);

  const objects = new Objects();
  const tops = readFolders([commits.base, commits.head, ...forks], objects);
  const [base, head, ...forkFolders] = [commits.base, commits.head, ...forks].flatMap(
    (commit) => tops?.get(commit) ?? [],
  );
  if (!base || !head) return conclude(commits, forks, {}, TOO_MANY_PATHS, false);

  const policy = readPolicy(new CommitTree(base, objects), request.preset);
  const excerpt = request.excerpt ?? false;
  // If base has moved on, its new links and manifests reach head's files once the two are merged.
  const hasMovedOn = !forks.includes(commits.base);
  const merged = hasMovedOn ? forkFolders.map((fork) => overlay(base, fork, head)) : [];
  const sides = forkFolders.map((fork) => ({
    fork,
    changes: changesBetween(fork, head),
    arrivals: hasMovedOn ? changesBetween(fork, base).filter(({ before }) => !before) : [],
  }));
  if (areTooMany(sides.flatMap(({ changes, arrivals }) => changes.concat(arrivals)))) {
    // The config decides even here, so that bulk cannot turn a block into a review.
    const inConfig = sides.flatMap(({ changes }) => judgeConfig(changes, policy));
    return conclude(commits, forks, policy.config, [...inConfig, ...TOO_MANY_CHANGES], false);
  }
  objects.announce([...forkFolders, head, ...merged].flatMap(linksAndManifestsIn));

  // Its own batches, so that reading files does not push out the links and manifests that a walk needs.
  const files = new Objects();
  const pathsOf = (key: 'changes' | 'arrivals'): Set<string> =>
    new Set(sides.flatMap((side) => side[key].map(({ path }) => path)));
  const stakes = new Stakes(policy, files, pathsOf('changes'), pathsOf('arrivals'));
  const open = (folder: Folder): Commit => {
    const tree = new CommitTree(folder, objects);
    return { tree, locator: new Locator(tree, policy) };
  };
  const [before, after] = [forkFolders.map(open), open(head)];
  for (const commit of before) stakes.add(commit, [after], false);
  stakes.add(after, before, true);
  for (const folder of merged) stakes.add(open(folder), [], true);
  stakes.finish();

  const concerns = sides.flatMap(({ fork, changes, arrivals }) => {
    const moves = { fork: new CommitTree(fork, objects), base: new CommitTree(base, objects), arrivals };
    return [
      ...judgeChanges(changes, { policy, stakes, objects: files, excerpt }),
      ...movedAmong(stakes.loadedArrivals, changes, moves)
        .slice(0, MAX_CHANGED_DEFINITIONS)
        .flatMap((path) =>
          notJudged(policy.sourceOf(path), MOVED, RISK.wider, toDetail({ effect: 'changes' })),
        ),
    ];
  });
  return conclude(commits, forks, policy.config, concerns, excerpt);
}

function readPolicy(base: CommitTree, preset: PresetName | undefined): Policy {
  const remedy = 'The config at base cannot be used. Mend it on the base branch.';
  const path = `/${CONFIG_FILE}`;
  const config = base.entryAt(path) ? decodeConfig(CONFIG_FILE, base.read(path, MAX_JSON_BYTES), remedy) : {};
  return new Policy({ ...(preset && { preset }), ...config }, '/');
}

function linksAndManifestsIn(top: Folder): string[] {
  const ids: string[] = [];
  for (const [name, { kind, id }] of leavesOf(top)) {
    if (kind === 'link' || (kind === 'file' && MANIFEST_NAMES.has(name))) ids.push(id);
  }
  return ids;
}
