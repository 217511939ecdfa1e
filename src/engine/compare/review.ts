// What a comparison has to say, before it is put in words for one format.
import type { Change, Difference } from '../../authority/change.js';
import { toChange } from '../../authority/compare.js';
import { asText, inOwnWords, type Sentence, withValues } from '../../authority/sentence.js';
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import type { Fault } from '../../core/diagnostics/fault.js';
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { toFindings } from '../findings.js';

/** What a reviewer should look at first is highest. */
export const RISK = {
  none: 0,
  removal: 1,
  addition: 2,
  unproved: 3,
  wider: 4,
  runsCode: 5,
  unjudged: 6,
  error: 7,
} as const;

/** One thing to say of one file. */
export interface Item {
  readonly source: string;
  /** An error blocks, and a warning asks for review. What passes has none. */
  readonly finding?: Finding | undefined;
  /** Absent if the finding is an error in the file itself. */
  readonly sentence?: Sentence | undefined;
  readonly changes: readonly Change[];
  readonly risk: number;
}

export interface Comparison {
  readonly verdict: 'pass' | 'review' | 'block';
  /** The narrowings are among them. */
  readonly changes: readonly (Change & { readonly source: string })[];
  readonly findings: readonly Finding[];
}

export const APPROVAL = { expected: "a reviewer's approval", hint: 'Approve it, or undo it.' };

/** A path of a compared tree, as reports give it. */
export function sourceOf(path: string): string {
  return path.slice(1) || '.';
}

/** An item about a file as a whole. */
export function forReview(
  path: string,
  sentence: Sentence,
  risk: number,
  code: DiagnosticCode = 'not-judged',
  more: Partial<Fault> = {},
): Item {
  const source = sourceOf(path);
  const [finding] = toFindings(source, '', [
    { code, severity: 'warning', ...APPROVAL, message: inOwnWords(sentence), ...more },
  ]);
  return { source, finding, sentence, changes: [{ effect: 'changes', summary: inOwnWords(sentence) }], risk };
}

export function pastLimit(expected: string): Item {
  const sentence = [`The change is too large to judge: the limit is ${expected}.`];
  return forReview('/', sentence, RISK.unjudged, 'limit-exceeded', {
    expected,
    hint: 'Split it, or read all of it.',
  });
}

const MAX_KEPT_ITEMS = 100;
const MAX_KEPT_LENGTH = 1000;

/** With its values cut short, in memory of their own, so that a report keeps no file alive. */
export function toShortChange(difference: Difference): Change {
  const items = (list: readonly string[] | undefined): string[] | undefined =>
    list && [...list.slice(0, MAX_KEPT_ITEMS).map(asText), ...(list.length > MAX_KEPT_ITEMS ? ['…'] : [])];
  const whole = (value: unknown): unknown =>
    typeof value === 'string' || (JSON.stringify(value)?.length ?? 0) > MAX_KEPT_LENGTH
      ? asText(value)
      : structuredClone(value);
  const { added, removed, before, after } = difference;
  return toChange({
    ...difference,
    added: items(added),
    removed: items(removed),
    before: whole(before),
    after: whole(after),
  });
}

/** In order of place. A file that is judged against several merge bases can give one item more than once. */
export function distinctItems(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  const identity = ({ source, finding, changes }: Item): string =>
    JSON.stringify([source, finding && placeOf(finding), finding?.message, changes]);
  return items
    .filter((item) => seen.size < seen.add(identity(item)).size)
    .sort((a, b) =>
      a.source === b.source ? (a.finding?.line ?? 0) - (b.finding?.line ?? 0) : a.source < b.source ? -1 : 1,
    );
}

/** Neither wording nor an excerpt is part of it. */
export function placeOf({ source, line, column, code, field, severity }: Finding): unknown[] {
  return [source, line, column, code, field, severity];
}

/** `shown` says where the files' own text appears: in the changes, in the findings too, or nowhere. */
export function conclude(items: readonly Item[], shown: 'nowhere' | 'changes' | 'everywhere'): Comparison {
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
  return {
    verdict: findings.some(isError) ? 'block' : findings.length > 0 ? 'review' : 'pass',
    changes,
    findings,
  };
}
