// The merge gate. The config comes from base, and what is judged comes from head.
import { editOf } from '../authority/difference.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { foldName } from '../core/fold-name.js';
import { forReview } from '../engine/compare/change.js';
import { risksOfMerge } from '../engine/compare/merge.js';
import { compareTrees, tooLarge } from '../engine/compare/trees.js';
import { decodeConfig } from '../engine/config.js';
import { CONFIG_FILE, Policy, type Preset } from '../engine/policy.js';
import { commitOpener, readCommits } from '../trees/git/commits.js';
import { mergeBases, resolveCommit } from '../trees/git/git.js';
import { applyChange } from '../trees/git/merges.js';
import { type Folder, MAX_PATHS, type Snapshot, versionOf } from '../trees/snapshot.js';
import { type Decision, type Evidence, toDecision } from './decision.js';

export interface GateRequest {
  readonly base: string;
  readonly head: string;
  readonly preset?: Preset | undefined;
  readonly excerpt?: boolean | undefined;
}

export function judgeCommits({ preset, excerpt, ...refs }: GateRequest): Decision {
  const commits = { base: resolveCommit(refs.base, '--base'), head: resolveCommit(refs.head, '--head') };
  // After criss-cross merges there are several, and the change must be safe against each.
  const forkIds = mergeBases(commits.base, commits.head);
  const [base, head, ...forks] = readCommits([commits.base, commits.head, ...forkIds]) ?? [];
  if (!base || !head)
    return toDecision([tooLarge('paths-in-commit', MAX_PATHS)], {
      ...commits,
      context: forkIds,
    });

  const open = commitOpener([base, head, ...forks]);
  const policy = readPolicy(open(base), preset);
  const compare = (before: Folder, after: Folder) => compareTrees(open(before), open(after), policy);
  const evidence = forks.flatMap((fork): Evidence[] => {
    const direct = [compare(fork, head), compareConfigs(fork, head, policy)];
    if (fork === base) return direct;

    // Base has moved on, and its new hooks, symlinks and manifests reach head's files once the two are merged.
    const merged = compare(applyChange(base, head, fork), applyChange(base, fork, head));
    const risks = risksOfMerge(merged, { fork: open(fork), base: open(base), head: open(head) });
    return [...direct, merged, { ...merged, files: risks }];
  });
  return toDecision(evidence, { ...commits, context: [forkIds, policy.config], excerpt });
}

function readPolicy(base: Snapshot, preset: Preset | undefined): Policy {
  const remedy = 'The config at base cannot be used. Fix it on the base branch.';
  const path = `/${CONFIG_FILE}`;
  const config = base.entryAt(path) ? decodeConfig(CONFIG_FILE, base.read(path, MAX_JSON_BYTES), remedy) : {};
  return new Policy({ ...(preset && { preset }), ...config }, '/');
}

/** A change may not set the rules by which it is judged, under any spelling of the config's name. */
function compareConfigs(fork: Folder, head: Folder, { config }: Policy): Evidence {
  const names = [...new Set([...fork.entries.keys(), ...head.entries.keys()])].filter(
    (name) =>
      foldName(name) === CONFIG_FILE &&
      versionOf(fork.entries.get(name)) !== versionOf(head.entries.get(name)),
  );
  const severity = config.policyChange === 'review' ? 'warning' : 'error';
  const files = names.map((name) => {
    const edit = editOf(fork.entries.get(name), head.entries.get(name));
    return forReview(`/${name}`, { code: 'config', edit }, 'policy-changed', severity);
  });
  const paths = new Set(files.map(({ path }) => path));
  return { files, changed: paths, judged: paths, unfollowed: [] };
}
