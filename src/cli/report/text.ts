// Findings as text. In a pipe each starts with its place and stays on one line, so that a program can read it.
import type { Finding } from '../../core/diagnostics/finding.js';
import { formatPlace, printable } from '../../core/diagnostics/format.js';
import { inWords, plural } from '../../core/diagnostics/wording.js';
import { groupBy } from '../../core/group-by.js';
import { type ExcerptedFinding, MARKED_LINE } from '../../report/excerpt.js';
import { colors } from './colors.js';
import { frameLines } from './frame.js';
import { PIPE_WIDTH, paragraph } from './terminal.js';

const NAMED_COLUMNS = 10;

/** Findings that differ only in their place. */
type Alike = readonly [ExcerptedFinding, ...ExcerptedFinding[]];

/** With the `width` of a terminal, the findings stand under a heading for each file. */
export function findingsAsText(findings: readonly ExcerptedFinding[], width?: number): string[] {
  if (width === undefined) return joinAlike(findings, 'line').flatMap(inOneLine);
  const files = groupBy(findings, ({ source }) => source);
  const alikeFiles = groupBy(files, ([source, all]) =>
    all.every(isOfWholeFile)
      ? JSON.stringify(all.map(({ severity, message }) => [severity, message]))
      : source,
  );
  return [...alikeFiles.values()].flatMap(([[source, all] = ['', []], ...others], index) => [
    ...(index > 0 ? [''] : []),
    colors.bold(colors.underline(printable(source))),
    ...joinAlike(all, 'file').flatMap((alike, place) => [
      ...(place > 0 ? [''] : []),
      ...underHeading(alike, width),
    ]),
    ...(others.length > 0 ? ['  The same in:'] : []),
    ...others.map(([other]) => `    ${printable(other)}`),
  ]);
}

/** Such a finding is about the file's name or place, so its line shows nothing. */
function isOfWholeFile({ line, column, endLine, endColumn }: Finding): boolean {
  return [line, column, endLine, endColumn].every((each) => (each ?? 1) === 1);
}

function joinAlike(findings: readonly ExcerptedFinding[], within: 'line' | 'file'): Alike[] {
  const groups = groupBy(findings, ({ source, line, code, severity, message, remedy }) =>
    JSON.stringify([source, within === 'line' && line, code, severity, message, remedy]),
  );
  return [...groups.values()].flatMap(([first, ...rest]): Alike[] => (first ? [[first, ...rest]] : []));
}

function inOneLine(alike: Alike): string[] {
  const [finding] = alike;
  const { code, severity, message, remedy, excerpt } = finding;
  const frame = alike.length > 1 ? frameOf(alike, PIPE_WIDTH) : (excerpt?.split('\n') ?? []);
  return [
    `${colors.bold(formatPlace(finding))} ${paintOf(finding)(severity)} ${colors.dim(`[${code}]`)} ${printable(message)}${placesOf(alike)}`,
    ...(remedy === '' ? [] : [`  ${colors.cyan(printable(remedy))}`]),
    ...frame.map((line) => `  ${line}`),
  ];
}

function underHeading(alike: Alike, width: number): string[] {
  const [finding] = alike;
  const { line, column, code, severity, message, remedy } = finding;
  const place = line === undefined ? '' : ` at ${line}:${column}`;
  const digits = Math.max(...alike.map((each) => String(each.line).length));
  const count = alike.length > 1 ? ` and ${plural(alike.length - 1, 'more place')}` : '';
  return [
    `  ${colors.bold(paintOf(finding)(severity))} ${colors.dim(`[${code}]${place}${count}`)}`,
    ...paragraph(printable(message), width, '  '),
    ...joinAlike(alike, 'line')
      .flatMap((inLine) => frameOf(inLine, width - 4, digits))
      .map((each) => `    ${each}`),
    ...(remedy === '' ? [] : paragraph(printable(remedy), width, '  ').map(colors.cyan)),
  ];
}

function placesOf(alike: Alike): string {
  const columns = [...new Set(alike.map(({ column }) => String(column)))];
  if (columns.length < 2) return '';
  const more = columns.length > NAMED_COLUMNS ? [`${columns.length - NAMED_COLUMNS} more`] : [];
  return ` (At columns ${inWords([...columns.slice(0, NAMED_COLUMNS), ...more])}.)`;
}

/** Of a very long line, each finding has only its own part, and the first of those is shown. */
function frameOf(alike: Alike, width: number, digits = 0): string[] {
  const [finding] = alike;
  const marked = finding[MARKED_LINE];
  // The bracket that opens a value of several lines says no more than the line's number does.
  const opensValue =
    finding.endLine !== finding.line && /^[[{]\s*$/.test(marked?.text.slice(marked.start) ?? '');
  if (!marked || opensValue) return [];
  const places = alike.flatMap((each) => each[MARKED_LINE] ?? []).filter(({ text }) => text === marked.text);
  return frameLines(String(finding.line).padStart(digits), marked.text, places, width, paintOf(finding));
}

function paintOf({ severity }: Finding): (text: string) => string {
  return severity === 'error' ? colors.red : colors.yellow;
}
