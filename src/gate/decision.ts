// Turns what was found into a verdict, and a hash by which to approve it.
import { createHash } from 'node:crypto';
import type { Change } from '../authority/change.js';
import { type Finding, isError } from '../core/diagnostics/finding.js';
import { printable } from '../core/diagnostics/format.js';
import { type Concern, inWords } from './concerns.js';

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

export function conclude(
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
