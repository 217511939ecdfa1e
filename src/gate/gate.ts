import { createHash } from 'node:crypto';
import { type Finding, isError } from '../diagnostics/finding.js';
import { withCommas } from '../diagnostics/wording.js';
import { HOSTS, type PresetName } from '../hosts/hosts.js';
import { decodeConfig } from '../workspace/config.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { MAX_JSON_BYTES } from '../workspace/read.js';
import { nameOf } from '../workspace/tree.js';
import { judgeChanges } from './changes.js';
import { CommitTree } from './commit-tree.js';
import { changesBetween, type Folder, leavesOf, MAX_PATHS, overlay, readFolders } from './folders.js';
import { mergeBases, resolveCommit } from './git.js';
import { forReview } from './judge.js';
import { Objects } from './objects.js';
import { Stakes } from './stakes.js';

const TOO_MANY_PATHS = forReview('.', {
  code: 'limit-exceeded',
  expected: `commits of at most ${withCommas(MAX_PATHS)} paths`,
  hint: 'Nothing was judged.',
});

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
  readonly findings: readonly Finding[];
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
  if (!base || !head) return conclude(commits, forks, {}, TOO_MANY_PATHS);

  const policy = readPolicy(new CommitTree(base, objects), request.preset);
  const changeSets = forkFolders.map((fork) => changesBetween(fork, head));
  // If base has moved on, its new links and manifests reach head's files once the two are merged.
  const merged = forks.includes(commits.base) ? [] : forkFolders.map((fork) => overlay(base, fork, head));
  const folders = [...forkFolders, head, ...merged];

  objects.announce(folders.flatMap(linksAndManifestsIn));
  const stakes = new Stakes(policy, new Set(changeSets.flat().map(({ path }) => path)));
  for (const folder of folders) stakes.add(new CommitTree(folder, objects));

  const context = { policy, stakes, objects, excerpt: request.excerpt ?? false };
  return conclude(
    commits,
    forks,
    policy.config,
    changeSets.flatMap((changes) => judgeChanges(changes, context)),
  );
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
  found: readonly Finding[],
): Decision {
  // Wording and excerpts are left out, so that neither a flag nor a reworded message changes the hash.
  const identity = ({ source, line, column, code, field, severity }: Finding): string =>
    JSON.stringify([source, line, column, code, field, severity]);
  const findings = [...new Map(found.map((finding) => [identity(finding), finding])).values()].sort(byPlace);

  const hashed = JSON.stringify([commits, forks, config, findings.map(identity)]);
  const hash = createHash('sha256').update(hashed).digest('hex');
  const verdict = findings.some(isError) ? 'block' : findings.length > 0 ? 'review' : 'pass';
  return { verdict, ...commits, hash, findings };
}

function byPlace(a: Finding, b: Finding): number {
  if (a.source !== b.source) return a.source < b.source ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0);
}
