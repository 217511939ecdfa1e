// A decision for people: by file, the riskiest first, and short however large the change.
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { groupBy } from '../../core/group-by.js';
import type { Decision } from '../../node/decision.js';
import { caveatsOf, isFolded, someOf } from '../../report/changes/comparison.js';
import { APPROVAL } from '../../report/changes/events.js';
import type { Item } from '../../report/changes/items.js';
import { inOwnWords, withValues } from '../../report/changes/sentence.js';
import { RULES } from '../../rules/registry.js';
import { colors } from './colors.js';
import { code, prose, table } from './markdown.js';
import { type ExcerptChoice, paragraph, readingWidth, showsExcerpts } from './terminal.js';
import { findingsAsText } from './text.js';

/** A job finds its own comment by this line. */
const MARKER = '<!-- frontmatter-decoder gate -->';

const SHOWN_GROUPS = 20;
const CELL_LENGTH = 1200;

type Flagged = Item & { readonly finding: Finding };

/** Files of which the same is to be said, and what is said of the first. */
interface Group {
  readonly sources: string[];
  readonly items: readonly Flagged[];
}

/** A terminal shows values too, but only `--excerpt` unfolds every file. */
export function decisionAsText(decision: Decision, choice: ExcerptChoice): string[] {
  const [isWhole, hasValues, width] = [choice.excerpt === true, showsExcerpts(choice), readingWidth(choice)];
  const toFinding = ({ finding, sentence }: Flagged): Finding => ({
    ...finding,
    message: sentence && hasValues ? withValues(sentence, String) : finding.message,
    // The verdict says once what would be the remedy of every item.
    remedy: finding.remedy === APPROVAL.hint ? '' : finding.remedy,
  });
  const groups = groupsOf(decision.items, (item) => (isWhole ? item.source : toFinding(item).message));
  const shown = isWhole ? groups : groups.slice(0, SHOWN_GROUPS);
  const hidesValues = ({ sentence }: Item): boolean =>
    !hasValues && sentence !== undefined && withValues(sentence, String) !== inOwnWords(sentence);
  const hasMore = hidesFiles(groups, shown) || shown.some((group) => group.items.some(hidesValues));
  const blocks = [
    ...shown.map(({ sources, items }) => [
      ...findingsAsText(items.map(toFinding), width),
      ...(sources.length > 1
        ? paragraph(`The same in ${someOf(sources.slice(1), printable)}`, width, '  ')
        : []),
    ]),
    ...byKind(groups.slice(shown.length)).map(([kind, sources]) =>
      paragraph(`${colors.bold(`${printable(kind)}:`)} ${someOf(sources, printable)}`, width),
    ),
  ];
  return [
    ...blocks.flatMap((lines, index) =>
      width !== undefined || index === blocks.length - 1 ? [...lines, ''] : lines,
    ),
    ...(hasMore ? [`Add --excerpt to see every file${hasValues ? '' : ', with names and values'}.`] : []),
  ];
}

export function decisionAsMarkdown(decision: Decision, meaning: readonly string[]): string[] {
  const { verdict, base, head, hash, version, items } = decision;
  const groups = groupsOf(items, cellOf);
  const shown = groups.slice(0, SHOWN_GROUPS);
  const rows = [
    ...shown.map(({ sources, items: said }) => [joined(said.map(cellOf)), someOf(sources, code)]),
    ...byKind(groups.slice(SHOWN_GROUPS)).map(([kind, sources]) => [
      `${prose(kind)}.`,
      someOf(sources, code),
    ]),
  ];
  const lead =
    groups[0]?.items.slice(0, 1).map((item) => joined([`In ${code(item.source)}: ${cellOf(item)}`])) ?? [];
  const flagged = new Set(groups.flatMap(({ sources }) => sources));
  const harmless = new Set(items.flatMap(({ source }) => (flagged.has(source) ? [] : [source])));
  return [
    MARKER,
    [`**Verdict: ${verdict}.**`, ...lead].join(' '),
    ...table(['What changes', 'Where'], rows),
    ...(hidesFiles(groups, shown) ? ['', 'The text report with `--excerpt` has every file.'] : []),
    ...(harmless.size > 0 ? ['', `Changes that need no review: ${someOf([...harmless], code)}.`] : []),
    '',
    [...meaning, ...caveatsOf(decision, code)].join(' '),
    '',
    `- version ${code(version)}`,
    `- base ${code(base)}`,
    `- head ${code(head)}`,
    `- hash ${code(hash)}`,
  ];
}

function groupsOf(items: readonly Item[], say: (item: Flagged) => string): Group[] {
  const riskiestFirst = items.filter(isFlagged).sort((a, b) => b.risk - a.risk);
  const files = groupBy(riskiestFirst, ({ source }) => source);
  const alike = groupBy(files, ([, said]) => said.map(say).join('\n'));
  return Array.from(alike.values(), (group) => ({
    sources: group.map(([source]) => source),
    items: group[0]?.[1] ?? [],
  }));
}

function isFlagged(item: Item): item is Flagged {
  return item.finding !== undefined;
}

function hidesFiles(groups: readonly Group[], shown: readonly Group[]): boolean {
  return shown.length < groups.length || shown.some(({ sources }) => isFolded(sources));
}

/** Each file goes under its riskiest finding, and that finding's key. */
function byKind(groups: readonly Group[]): [kind: string, sources: string[]][] {
  const kindOf = ({ finding: { code: id, field } }: Flagged): string =>
    RULES[id].summary + (field ? ` (${field})` : '');
  const kinds = groupBy(groups, ({ items }) => items.slice(0, 1).map(kindOf).join());
  return Array.from(kinds, ([kind, alike]) => [kind, alike.flatMap(({ sources }) => sources)]);
}

function cellOf({ finding, sentence }: Flagged): string {
  const remedy = finding.remedy === APPROVAL.hint ? '' : ` ${prose(finding.remedy)}`;
  if (sentence) return withValues(sentence, code, prose) + remedy;
  const label = `${isError(finding) ? 'Error' : 'Not judged'}${finding.line === undefined ? '' : ` on line ${finding.line}`}`;
  return `**${label}:** ${prose(finding.message)}${remedy}`;
}

/** Cuts between spans, so that none is left open. */
function joined(parts: readonly string[]): string {
  let cell = '';
  for (const [piece] of parts.join(' · ').matchAll(/`[^`]*`|\*\*[^*`]*\*\*|[^`*]+|\*/g)) {
    if (cell.length + piece.length > CELL_LENGTH) return `${cell} …`;
    cell += piece;
  }
  return cell;
}
