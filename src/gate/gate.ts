import { createHash } from 'node:crypto';
import { fail, succeed } from '../diagnostics/fault.js';
import { isError } from '../diagnostics/finding.js';
import type { Notice } from '../diagnostics/notice.js';
import { UsageError } from '../diagnostics/usage-error.js';
import { type Config, decodeConfig } from '../workspace/config.js';
import { unreadable } from '../workspace/faults.js';
import { CONFIG_FILE, Policy } from '../workspace/policy.js';
import { PRESET_NAMES, type PresetName } from '../workspace/presets.js';
import { MAX_JSON_BYTES, tooLarge } from '../workspace/read.js';
import { Blobs } from './blobs.js';
import { type Change, changesBetween, judgeChanges } from './changes.js';
import { type Entry, listTree, mergeBases, resolveCommit, type Tree } from './git.js';
import { Snapshot } from './snapshot.js';
import { Survey } from './survey.js';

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
  readonly findings: readonly Notice[];
}

/** What decides comes from base, and what is judged comes from head. */
export async function decide(request: GateRequest): Promise<Decision> {
  const [base, head] = await Promise.all([
    resolveCommit(request.base, '--base'),
    resolveCommit(request.head, '--head'),
  ]);
  // After criss-cross merges there are several, and the change must be safe against each.
  const [forks, baseTree, headTree] = await Promise.all([
    mergeBases(base, head),
    listTree(base),
    listTree(head),
  ]);
  const forkTrees = await Promise.all(forks.map((fork) => (fork === base ? baseTree : listTree(fork))));
  const changeSets = forkTrees.map((tree) => changesBetween(tree, headTree));

  const blobs = new Blobs();
  try {
    const policy = await readPolicy(baseTree.get(CONFIG_FILE), request.preset, blobs);
    const survey = new Survey(policy, blobs);
    // If base has moved on, its new links and manifests reach head's files once the two are merged.
    const merged = forks.includes(base) ? [] : [overlay(baseTree, changeSets.flat())];
    for (const tree of [...forkTrees, headTree, ...merged]) await survey.add(await Snapshot.of(tree, blobs));

    const notices: Notice[][] = [];
    for (const changes of changeSets) {
      notices.push(await judgeChanges(changes, { policy, survey, blobs, excerpt: request.excerpt ?? false }));
    }
    return conclude({ base, head }, forks, policy, notices.flat());
  } finally {
    blobs.close();
  }
}

async function readPolicy(
  entry: Entry | undefined,
  preset: PresetName | undefined,
  blobs: Blobs,
): Promise<Policy> {
  const config = entry ? await readConfig(entry, blobs) : {};
  const policy = new Policy({ ...(preset && { preset }), ...config });
  if (!policy.isEmpty) return policy;
  throw new UsageError(
    `Nothing says which files are definitions. Pass --preset (${PRESET_NAMES.join(', ')}), or commit a ${CONFIG_FILE} with "preset" or "files" to base.`,
  );
}

async function readConfig(entry: Entry, blobs: Blobs): Promise<Config> {
  const remedy = 'The config at base cannot be used. Mend it on the base branch.';
  if (entry.kind !== 'file')
    return decodeConfig(CONFIG_FILE, fail(unreadable('It is a link or a submodule.')), remedy);
  const content =
    entry.size > MAX_JSON_BYTES ? fail(tooLarge(MAX_JSON_BYTES)) : succeed(await blobs.read(entry));
  return decodeConfig(CONFIG_FILE, content, remedy);
}

function overlay(tree: Tree, changes: readonly Change[]): Tree {
  return new Map([
    ...tree,
    ...changes.flatMap(({ path, after }): [string, Entry][] => (after ? [[path, after]] : [])),
  ]);
}

function conclude(
  commits: Pick<Decision, 'base' | 'head'>,
  forks: readonly string[],
  policy: Policy,
  notices: readonly Notice[],
): Decision {
  // Wording and excerpts are left out, so that neither a flag nor a reworded message changes the hash.
  const identity = ({ source, line, column, code, field, severity }: Notice): string =>
    JSON.stringify([source, line, column, code, field, severity]);
  const findings = [...new Map(notices.map((notice) => [identity(notice), notice])).values()].sort(byPlace);

  const hashed = JSON.stringify([commits, forks, policy.config, findings.map(identity)]);
  const hash = createHash('sha256').update(hashed).digest('hex');
  const verdict = findings.some(isError) ? 'block' : findings.length > 0 ? 'review' : 'pass';
  return { verdict, ...commits, hash, findings };
}

function byPlace(a: Notice, b: Notice): number {
  if (a.source !== b.source) return a.source < b.source ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0);
}
