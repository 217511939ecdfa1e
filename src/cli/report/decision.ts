// The gate's decision for people: by file, the riskiest first, and short however large the change.

import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { formatCause, printable } from '../../core/diagnostics/format.js';
import { plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import { type Concern, inWords } from '../../gate/concerns.js';
import type { Decision } from '../../gate/decision.js';
import { RULES } from '../../rules/registry.js';
import { colors } from './colors.js';
import { code, prose, table } from './markdown.js';
import { textLines } from './text.js';

/** A job finds its own comment by this line. */
const MARKER = '<!-- frontmatter-decoder gate -->';

const MAX_GROUPS = 20;
const MAX_NAMED_FILES = 3;
const MAX_ITEMS_IN_CELL = 12;
const MAX_CELL_LENGTH = 1200;

type Flagged = Concern & { readonly finding: Finding };

/** Files of which the same is to be said, and what is said of the first. */
interface Group {
  readonly sources: string[];
  readonly concerns: readonly Flagged[];
}

/** With `isWhole`, nothing is folded away, and values are shown. */
export function decisionAsText({ concerns }: Decision, isWhole: boolean): string[] {
  const groups = groupsOf(concerns, (concern) => (isWhole ? concern.source : summaryOf(concern)));
  const shown = isWhole ? groups : groups.slice(0, MAX_GROUPS);
  const quoted = (concern: Concern): string => inWords(concern, isWhole ? printable : undefined);
  const rest = byKind(groups.slice(shown.length));
  return [
    ...shown.flatMap(({ sources, concerns: said }) => [
      ...said.flatMap((concern) => textLines(withHint(concern.finding, quoted(concern)))),
      ...(sources.length > 1 ? [`  Likewise: ${someOf(sources.slice(1), printable)}`] : []),
      '',
    ]),
    ...rest.map(([kind, sources]) => `${colors.bold(`${printable(kind)}:`)} ${someOf(sources, printable)}`),
    ...(isFolded(groups, shown) ? ['Add --excerpt to see every file, with its values.', ''] : []),
  ];
}

export function decisionAsMarkdown(
  { verdict, base, head, hash, concerns }: Decision,
  meaning: string,
): string[] {
  const groups = groupsOf(concerns, cellOf);
  const shown = groups.slice(0, MAX_GROUPS);
  const rows = [
    ...shown.map(({ sources, concerns: said }) => [someOf(sources, code), joined(said.map(cellOf))]),
    ...byKind(groups.slice(MAX_GROUPS)).map(([kind, sources]) => [someOf(sources, code), `${prose(kind)}.`]),
  ];
  const narrowed = new Set(concerns.flatMap(({ source, finding }) => (finding ? [] : [source])));
  return [
    MARKER,
    `**Verdict: ${verdict}.** ${meaning}`,
    ...table(['Files', 'What changed'], rows),
    ...(isFolded(groups, shown) ? ['', 'The text report with `--excerpt` has every file.'] : []),
    ...(narrowed.size > 0 ? ['', `Authority narrows in ${someOf([...narrowed], code)}.`] : []),
    '',
    `- base ${code(base)}`,
    `- head ${code(head)}`,
    `- hash ${code(hash)}`,
  ];
}

function groupsOf(concerns: readonly Concern[], say: (concern: Flagged) => string): Group[] {
  const riskiestFirst = concerns.filter(isFlagged).sort((a, b) => b.risk - a.risk);
  const files = groupBy(riskiestFirst, ({ source }) => source);
  const alike = groupBy(files, ([, said]) => said.map(say).join('\n'));
  return Array.from(alike.values(), (group) => ({
    sources: group.map(([source]) => source),
    concerns: group[0]?.[1] ?? [],
  }));
}

function isFlagged(concern: Concern): concern is Flagged {
  return concern.finding !== undefined;
}

function isFolded(groups: readonly Group[], shown: readonly Group[]): boolean {
  return shown.length < groups.length || shown.some(({ sources }) => sources.length > MAX_NAMED_FILES);
}

/** Each file goes under its riskiest finding, and that finding's key. */
function byKind(groups: readonly Group[]): [kind: string, sources: string[]][] {
  const kinds = groupBy(groups, ({ concerns }) =>
    concerns
      .slice(0, 1)
      .map(
        ({ finding: { code: id, field } }) => (RULES.get(id)?.summary ?? id) + (field ? ` (${field})` : ''),
      )
      .join(),
  );
  return Array.from(kinds, ([kind, alike]) => [kind, alike.flatMap(({ sources }) => sources)]);
}

function someOf(sources: readonly string[], quote: (path: string) => string): string {
  const more = sources.length - MAX_NAMED_FILES;
  const named = sources.slice(0, MAX_NAMED_FILES).map(quote).join(', ');
  return more > 0 ? `${named} and ${plural(more, 'more file')}` : named;
}

function summaryOf(concern: Flagged): string {
  return `${formatCause(concern.finding)} ${inWords(concern)}`;
}

function cellOf(concern: Flagged): string {
  const { finding, details } = concern;
  const words = inWords(concern, code, prose, MAX_ITEMS_IN_CELL);
  if (details.length > 0) return finding.field === undefined ? words : `${code(finding.field)}: ${words}`;
  const label = `${isError(finding) ? 'Error' : 'Not judged'}${finding.line === undefined ? '' : ` on line ${finding.line}`}`;
  return `**${label}:** ${prose(formatCause(finding))}. ${words}`.trim();
}

/** Cuts between spans, so that none is left open. */
function joined(parts: readonly string[]): string {
  let cell = '';
  for (const [piece] of parts.join(' · ').matchAll(/`[^`]*`|\*\*[^*`]*\*\*|[^`*]+|\*/g)) {
    if (cell.length + piece.length > MAX_CELL_LENGTH) return `${cell} …`;
    cell += piece;
  }
  return cell;
}

function withHint(finding: Finding, hint: string): Finding {
  return hint === '' ? finding : { ...finding, hint };
}
