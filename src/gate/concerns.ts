// What the gate has to say of a file, before any of it is put in words for one format.
import type { Change, Difference } from '../authority/change.js';
import { cutShort, inOwnWords, type Quote, withValues } from '../authority/words.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { type Finding, toFindings } from '../core/diagnostics/finding.js';

/** What a reviewer should look at first is highest. */
export const RISK = { removal: 0, unproved: 1, wider: 2, runsCode: 3, unjudged: 4, error: 5 } as const;

export const APPROVAL = "a reviewer's approval";

export interface Concern {
  readonly source: string;
  /** An error blocks, and a warning asks for review. What only narrows has none. */
  readonly finding?: Finding;
  readonly details: readonly Detail[];
  readonly risk: number;
}

export interface Detail {
  readonly change: Change;
  /** What stands before the values. */
  readonly label: string;
  /** What stands in their place where no text of a file may. */
  readonly ownWords: string;
}

export function toDetail(change: Change, vocabulary: readonly string[] = [], label = ''): Detail {
  return { change: cutShort(change), label, ownWords: inOwnWords(change, vocabulary) };
}

export function labelOf({ field, how }: Difference): string {
  return [field && `${field}:`, how].filter(Boolean).join(' ');
}

export function forReview(
  source: string,
  fault: Fault,
  risk: number,
  details: readonly Detail[] = [],
): Concern[] {
  return toFindings(source, '', [{ ...fault, severity: 'warning' }]).map((finding) => ({
    source,
    finding,
    details,
    risk,
  }));
}

export function notJudged(source: string, hint: string, risk: number, change: Detail): Concern[] {
  const expected = `${APPROVAL} of what the gate cannot judge`;
  return forReview(source, { code: 'not-judged', expected, hint }, risk, [change]);
}

export function pastLimit(expected: string, hint: string): Concern[] {
  return forReview('.', { code: 'limit-exceeded', expected, hint }, RISK.unjudged);
}

/** The hint, and then what changed: with values if there is a way to quote them. `prose` treats our own words. */
export function inWords(
  { finding, details }: Concern,
  quote?: Quote,
  prose: Quote = (words) => words,
  maxItems?: number,
): string {
  const parts = details.map(({ change, label, ownWords }) => {
    const what = quote ? withValues(change, quote, maxItems) : prose(ownWords);
    return what === '' ? prose(label.replace(/:$/, '')) : `${prose(label)} ${what}`.trim();
  });
  return `${prose(finding?.hint ?? '')} ${parts.filter(Boolean).join('; ')}`.trim();
}
