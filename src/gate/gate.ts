import { createHash } from 'node:crypto';
import type { Change } from '../authority/change.js';
import { type Finding, isError } from '../diagnostics/finding.js';
import { printable } from '../diagnostics/format.js';
import { withCommas } from '../diagnostics/wording.js';
import { HOSTS, type PresetName } from '../hosts/hosts.js';
import { decodeConfig } from '../workspace/config.js';
import { Locator } from '../workspace/locator.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { MAX_JSON_BYTES } from '../workspace/read.js';
import { nameOf } from '../workspace/tree.js';
import { judgeChanges, judgeConfig } from './changes.js';
import { CommitTree } from './commit-tree.js';
import { type Concern, inWords, notJudged, pastLimit, RISK, toDetail } from './concerns.js';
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

export interface Decision {
  readonly verdict: 'pass' | 'review' | 'block';
  /** The commits that the refs named. */
  readonly base: string;
  readonly head: string;
  readonly hash: string;
  /** In order of place. Like `changes`, they hold values only if the request asks for excerpts. */
  readonly findings: readonly Finding[];
  readonly changes: readonly (Change & { readonly source: string })[];
  /** What both were made from, values included. */
  readonly concerns: readonly Concern[];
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

function conclude(
  commits: Pick<Decision, 'base' | 'head'>,
  forks: readonly string[],
  config: object,
  found: readonly Concern[],
  withValues: boolean,
): Decision {
  // A file in several roles, or against several merge bases, can give one concern more than once.
  const concerns = distinct(found, ({ source, finding, details }) =>
    finding ? placeOf(finding) : [source, details],
  ).sort(byPlace);
  const findings = concerns.flatMap((concern): Finding[] => {
    const hint = inWords(concern, withValues ? printable : undefined);
    return concern.finding ? [{ ...concern.finding, ...(hint !== '' && { hint }) }] : [];
  });
  const changes = concerns.flatMap(({ source, details }) =>
    details.map(({ change: { field, effect, ...values } }) => ({
      source,
      ...(field !== undefined && { field }),
      effect,
      ...(withValues && values),
    })),
  );

  // Wording and excerpts are left out, so that neither a flag nor a reworded message changes the hash.
  const hashed = JSON.stringify([
    commits,
    forks,
    config,
    findings.map((finding) => JSON.stringify(placeOf(finding))),
  ]);
  const hash = createHash('sha256').update(hashed).digest('hex');
  const verdict = findings.some(isError) ? 'block' : findings.length > 0 ? 'review' : 'pass';
  return { verdict, ...commits, hash, findings, changes, concerns };
}

function placeOf({ source, line, column, code, field, severity }: Finding): unknown[] {
  return [source, line, column, code, field, severity];
}

/** The first of each identity. */
function distinct<T>(items: readonly T[], identify: (item: T) => unknown): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(JSON.stringify(identify(item))).size);
}

function byPlace(a: Concern, b: Concern): number {
  if (a.source !== b.source) return a.source < b.source ? -1 : 1;
  return (a.finding?.line ?? 0) - (b.finding?.line ?? 0);
}
