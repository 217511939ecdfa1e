// The merge gate. The config comes from base, and what is judged comes from head.
import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { foldName } from '../core/fold-name.js';
import { forReview, type Item, pastLimit, RISK } from '../engine/compare/review.js';
import { compareTrees, MAX_COMPARED_FILES } from '../engine/compare/trees.js';
import { decodeConfig } from '../engine/config.js';
import { CONFIG_FILE, Policy, type Preset } from '../engine/policy.js';
import { commitOpener, readCommits } from '../trees/git/commits.js';
import { mergeBases, resolveCommit } from '../trees/git/git.js';
import { applyChange, carriedAlong } from '../trees/git/merges.js';
import { type Folder, MAX_PATHS, type Snapshot, versionOf } from '../trees/snapshot.js';
import { type Decision, only, toDecision } from './decision.js';

export interface GateRequest {
  readonly base: string;
  readonly head: string;
  readonly preset?: Preset | undefined;
  readonly excerpt?: boolean | undefined;
}

const MOVED =
  'Base has since moved or removed this file or its folder, and a merge may put it where a host loads it.';

export function judgeCommits({ preset, excerpt, ...refs }: GateRequest): Decision {
  const commits = { base: resolveCommit(refs.base, '--base'), head: resolveCommit(refs.head, '--head') };
  // After criss-cross merges there are several, and the change must be safe against each.
  const forkIds = mergeBases(commits.base, commits.head);
  const [base, head, ...forks] = readCommits([commits.base, commits.head, ...forkIds]) ?? [];
  if (!base || !head)
    return toDecision([only(pastLimit(`${withCommas(MAX_PATHS)} paths in a commit`))], {
      ...commits,
      context: forkIds,
    });

  const open = commitOpener([base, head, ...forks]);
  const policy = readPolicy(open(base), preset);
  const comparisons = forks.flatMap((fork) => {
    const direct = compareTrees(open(fork), open(head), policy, excerpt);
    const inConfig = judgeConfig(fork, head, policy);
    const configs = new Set(inConfig.map(({ source }) => `/${source}`));
    const ofConfig = { items: inConfig, changed: configs, judged: configs };
    if (fork === base) return [direct, ofConfig];

    // Base has moved on, and its new hooks, symlinks and manifests reach head's files once the two are merged.
    const merged = compareTrees(
      open(applyChange(base, head, fork)),
      open(applyChange(base, fork, head)),
      policy,
      excerpt,
    );
    const moved = carriedAlong(merged, open(fork), open(base), open(head)).slice(0, MAX_COMPARED_FILES);
    return [
      direct,
      ofConfig,
      merged,
      only(...moved.map((path) => forReview(policy.fromTop(path), [MOVED], RISK.wider))),
    ];
  });
  return toDecision(comparisons, { ...commits, context: [forkIds, policy.config], excerpt });
}

function readPolicy(base: Snapshot, preset: Preset | undefined): Policy {
  const remedy = 'The config at base cannot be used. Fix it on the base branch.';
  const path = `/${CONFIG_FILE}`;
  const config = base.entryAt(path) ? decodeConfig(CONFIG_FILE, base.read(path, MAX_JSON_BYTES), remedy) : {};
  return new Policy({ ...(preset && { preset }), ...config }, '/');
}

function judgeConfig(fork: Folder, head: Folder, { config }: Policy): Item[] {
  const names = new Set(
    [...fork.entries.keys(), ...head.entries.keys()].filter((name) => foldName(name) === CONFIG_FILE),
  );
  return [...names]
    .filter((name) => versionOf(fork.entries.get(name)) !== versionOf(head.entries.get(name)))
    .map((name) => {
      const sentence = [
        `This change ${fork.entries.has(name) ? 'edits' : 'adds'} the config, which sets the rules by which changes are judged.`,
      ];
      if (config.policyChange === 'review') return forReview(name, sentence, RISK.unjudged, 'policy-changed');
      const hint =
        'Put the config in a change of its own, which a maintainer reads and merges past this check. With "policyChange": "review" in it, later edits only ask for review.';
      return forReview(name, sentence, RISK.error, 'policy-changed', {
        severity: 'error',
        expected: 'the config as it is at base',
        hint,
      });
    });
}
