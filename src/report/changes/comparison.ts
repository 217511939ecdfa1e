// What one or more comparisons of trees come to.
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import { uniqueBy } from '../../core/unique-by.js';
import { sourceOf } from './events.js';
import type { Change, Item, Waived } from './items.js';
import { type Escape, withValues } from './sentence.js';

export interface Comparison {
  readonly verdict: 'pass' | 'review' | 'block';
  /** The narrowings are among them. */
  readonly changes: readonly (Change & { readonly source: string })[];
  readonly findings: readonly Finding[];
  /** How many definitions are new, are gone or change their model without a review for that. Absent if none is. */
  readonly waived?: Readonly<Partial<Record<Waived, number>>>;
  /** The files whose commands may run code that the gate does not know of. Absent if there is none. */
  readonly unfollowed?: readonly string[];
}

export const MEANINGS: Readonly<Record<Comparison['verdict'], string>> = {
  pass: 'No compared file gains authority.',
  review: 'A person must approve these changes.',
  block: 'The change must not go in with these errors.',
};

const NAMED_FILES = 3;

/** In order of place. A file that is judged against several merge bases can give one item more than once. */
export function distinctItems(items: readonly Item[]): Item[] {
  return uniqueBy(items, ({ source, finding, sentence = [], changes }) =>
    JSON.stringify([
      source,
      finding && placeOf(finding),
      finding?.message,
      withValues(sentence, String),
      changes,
    ]),
  ).sort((a, b) =>
    a.source === b.source ? (a.finding?.line ?? 0) - (b.finding?.line ?? 0) : a.source < b.source ? -1 : 1,
  );
}

/** Neither wording nor an excerpt is part of it. */
export function placeOf({ source, line, column, code, field, severity }: Finding): unknown[] {
  return [source, line, column, code, field, severity];
}

/** `shown` says where the files' own text appears: in the changes, in the findings too, or nowhere. */
export function conclude(
  items: readonly Item[],
  unfollowed: readonly string[],
  shown: 'nowhere' | 'changes' | 'everywhere',
): Comparison {
  const findings = items.flatMap(({ finding, sentence }) => {
    if (!finding || !sentence || shown !== 'everywhere') return finding ?? [];
    const message = withValues(sentence, printable);
    return { ...finding, message, hint: `${message} ${finding.remedy}` };
  });
  const changes = items.flatMap(({ source, changes: own }) =>
    own.map(({ field, effect, summary, ...values }) => ({
      source,
      ...(field !== undefined && { field }),
      effect,
      summary,
      ...(shown !== 'nowhere' && values),
    })),
  );
  const waived = [...groupBy(items, (item) => item.waived)].flatMap(([kind, alike]) =>
    kind ? [[kind, alike.length]] : [],
  );
  return {
    verdict: findings.some(isError) ? 'block' : findings.length > 0 ? 'review' : 'pass',
    changes,
    findings,
    ...(waived.length > 0 && { waived: Object.fromEntries(waived) }),
    ...(unfollowed.length > 0 && { unfollowed: [...new Set(unfollowed)].map(sourceOf) }),
  };
}

/** What a verdict leaves unsaid: the changes that are let through, and on a pass, what it does not vouch for. */
export function caveatsOf(
  { verdict, waived, unfollowed }: Omit<Comparison, 'changes' | 'findings'>,
  quote: Escape,
): string[] {
  const { added = 0, removed = 0, models = 0 } = waived ?? {};
  const counts = [
    ...(added > 0 ? [plural(added, 'new definition')] : []),
    ...(removed > 0 ? [plural(removed, 'removed definition')] : []),
    ...(models > 0 ? [`${plural(models, 'change')} of model`] : []),
  ];
  return [
    ...(counts.length > 0 ? [`Not for review by themselves: ${inWords(counts)}.`] : []),
    ...(verdict === 'pass' && unfollowed
      ? [
          `The commands in ${someOf(unfollowed, quote)} may run code that the gate cannot follow. Name that code under "watch" in the config.`,
        ]
      : []),
  ];
}

export function someOf(sources: readonly string[], quote: Escape): string {
  const more = sources.length - NAMED_FILES;
  const named = sources.slice(0, NAMED_FILES).map(quote).join(', ');
  return more > 0 ? `${named} and ${plural(more, 'more file')}` : named;
}

export function isFolded(sources: readonly string[]): boolean {
  return sources.length > NAMED_FILES;
}
