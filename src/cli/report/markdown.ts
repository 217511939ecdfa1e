// Markdown in which no value or path can do anything: each stands in a code span that it cannot leave.
import { type Finding, isError } from '../../core/diagnostics/finding.js';
import { formatPlace, printable, unicodeEscape } from '../../core/diagnostics/format.js';
import { plural } from '../../core/diagnostics/wording.js';

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for the lines around a table. */
const MAX_TABLE_LENGTH = 56_000;
const MAX_SPAN_LENGTH = 400;

/** A backtick would end the span, and parsers differ on a backslash before a bar. `printText` would escape the last. */
const UNSAFE_IN_SPAN = /`|\\(?=\|)|#(?=#\[)/g;

export function code(text: string): string {
  const escaped = printable(text.slice(0, MAX_SPAN_LENGTH + 1)).replace(UNSAFE_IN_SPAN, unicodeEscape);
  const short =
    escaped.length > MAX_SPAN_LENGTH ? `${escaped.slice(0, MAX_SPAN_LENGTH).toWellFormed()}…` : escaped;
  return `\`${short.replaceAll('|', '\\|') || ' '}\``;
}

/** Our own sentences, in which a `*` or a `<` is no markup. What may be a path or a name from a config goes in a span. */
export function prose(text: string): string {
  // The ellipsis and the arrow are escaped, since one such character would double the size of the bundle in memory.
  return printable(text).replace(/\S+/g, (word) =>
    /^["(+-]?[\p{L}\d'-]*(\(\u2026\))?[").,:;]*$|^\u2192$/u.test(word) ? word : code(word),
  );
}

/** The lines of a table, after a blank one. Rows past the limit are counted below it. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const lines: string[] = [];
  let length = 0;
  for (const row of rows) {
    length += line(row).length + 1;
    if (length > MAX_TABLE_LENGTH) break;
    lines.push(line(row));
  }
  const left = rows.length - lines.length;
  const rest =
    left === 0 ? [] : ['', `There is no room for ${plural(left, 'more row')}. The JSON has them all.`];
  return ['', line(heads), line(heads.map(() => '---')), ...lines, ...rest];
}

/** Errors first. */
export function findingsTable(findings: readonly Finding[]): string[] {
  const rows = findings
    .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
    .map((finding) => [
      code(formatPlace(finding)),
      `${finding.severity} ${code(finding.code)}`,
      [
        prose(`${finding.message} ${finding.remedy}`),
        ...(finding.excerpt?.split('\n', 1).map(code) ?? []),
      ].join(' '),
    ]);
  return table(['Place', 'Finding', 'Why'], rows);
}
