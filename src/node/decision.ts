// A comparison's verdict, with a hash by which to approve it.
import { createHash } from 'node:crypto';
import manifest from '../../package.json' with { type: 'json' };
import type { TreeComparison } from '../engine/compare/trees.js';
import { HOSTS } from '../hosts/hosts.js';
import { type Comparison, conclude, distinctItems, placeOf } from '../report/changes/comparison.js';
import { type Item, itemsOf } from '../report/changes/items.js';

export interface Decision extends Comparison {
  /** The two commits, or for two folders a digest of each. */
  readonly base: string;
  readonly head: string;
  readonly hash: string;
  /** This tool's version, and those of the hosts that its facts rest on. */
  readonly version: string;
  readonly hostVersions: Readonly<Record<string, string>>;
  /** How many of the changed files were compared, and how many no host is known to load or run. */
  readonly compared: number;
  readonly notJudged: number;
  /** What the findings and the changes were made from, values included. */
  readonly items: readonly Item[];
}

/** What one comparison contributes to a decision. */
export type Evidence = Pick<TreeComparison, 'files' | 'changed' | 'judged' | 'unfollowed'>;

export interface Grounds {
  readonly base: string;
  readonly head: string;
  /** Whatever else the verdict depends on, such as the config. */
  readonly context: unknown;
  readonly excerpt?: boolean | undefined;
}

export function toDecision(
  evidence: readonly Evidence[],
  { base, head, context, excerpt }: Grounds,
): Decision {
  const items = distinctItems(evidence.flatMap(({ files }) => itemsOf(files, excerpt)));
  const unfollowed = evidence.flatMap((each) => each.unfollowed);
  const { verdict, ...rest } = conclude(items, unfollowed, excerpt ? 'everywhere' : 'nowhere');
  const count = (key: 'changed' | 'judged'): number =>
    new Set(evidence.flatMap((each) => [...each[key]])).size;
  const compared = count('judged');
  const notJudged = count('changed') - compared;
  const { version } = manifest;
  const hostVersions = Object.fromEntries(
    HOSTS.flatMap((host) => (host.version ? [[host.name, host.version]] : [])),
  );

  // Wording and excerpts are left out, so that the format of a report does not change the hash.
  const hashed = JSON.stringify([base, head, context, version, hostVersions, rest.findings.map(placeOf)]);
  const hash = createHash('sha256').update(hashed).digest('hex');
  return { verdict, base, head, hash, version, hostVersions, compared, notJudged, ...rest, items };
}
