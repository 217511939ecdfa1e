// The file's own line beside a finding: masked, escaped and cut.
import type { Span } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { printable } from '../core/diagnostics/format.js';
import { detached, firstLineStart } from '../core/diagnostics/text.js';
import type { Reading } from '../hosts/reader.js';
import { secretsInFile } from './mask/file.js';
import { HIDDEN } from './mask/spans.js';
import { cells } from './width.js';

const CONTEXT_WIDTH = 50;

/** Of a longer line, only the part around each finding is kept in memory. */
const MAX_KEPT_LENGTH = 2000;

/** A line, or a part of one, that is masked but not yet escaped. The span is the finding's place in it. */
export interface MarkedLine extends Span {
  readonly text: string;
}

/** A terminal lays the line out for its own width. The key is a symbol so that no JSON has it. */
export const MARKED_LINE = Symbol('marked line');

export interface ExcerptedFinding extends Finding {
  readonly [MARKED_LINE]?: MarkedLine;
}

/** Gives each finding that has a place the file's own line, with carets below it. `readings` are those of that file. */
export function withExcerpts(findings: readonly Finding[], readings: readonly Reading[]): ExcerptedFinding[] {
  const text = readings[0]?.source.text;
  const wanted = new Set(findings.flatMap(({ line }) => line ?? []));
  if (text === undefined || wanted.size === 0) return [...findings];
  const lines = maskedLinesAt(wanted, text, secretsInFile(text, readings));
  return findings.map((finding) => {
    const { line = 0, column, endLine, endColumn } = finding;
    const masked = lines.get(line);
    if (!masked || column === undefined) return finding;
    const start = masked.starts[column - 1] ?? masked.text.length;
    const end =
      (endLine === line && endColumn ? masked.ends[endColumn - 1] : undefined) ?? masked.text.length;
    const whole = { text: masked.text, start, end: Math.max(start, end) };
    const near = around(whole);
    const kept = whole.text.length > MAX_KEPT_LENGTH ? near : whole;
    return { ...finding, excerpt: detached(codeFrame(line, near)), [MARKED_LINE]: kept };
  });
}

/** For each offset in the line as it is written, where a span that starts or ends there does so in `text`. */
interface MaskedLine {
  readonly text: string;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
}

function maskedLinesAt(
  wanted: ReadonlySet<number>,
  text: string,
  secrets: readonly Span[],
): Map<number, MaskedLine> {
  const lines = new Map<number, MaskedLine>();
  let [start, next] = [firstLineStart(text), 0];
  for (let number = 1; lines.size < wanted.size && start <= text.length; number++) {
    const end = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    while ((secrets[next]?.end ?? end + 1) <= start) next++;
    if (wanted.has(number)) {
      let last = next;
      while ((secrets[last]?.start ?? end) < end) last++;
      const within = secrets
        .slice(next, last)
        .map((each) => ({ start: each.start - start, end: each.end - start }));
      lines.set(number, maskedLine(text.slice(start, end).replace(/\r$/, ''), within));
    }
    start = end + 1;
  }
  return lines;
}

function maskedLine(line: string, secrets: readonly Span[]): MaskedLine {
  const [starts, ends] = [new Uint32Array(line.length + 1), new Uint32Array(line.length + 1)];
  const indent = line.length - line.trimStart().length;
  let [text, done] = ['', 0];
  const copyUpTo = (end: number): void => {
    for (let offset = done; offset <= end; offset++)
      starts[offset] = ends[offset] = text.length + offset - done;
    text += line.slice(done, end);
  };
  for (const secret of secrets) {
    const [start, end] = [Math.max(secret.start, indent), Math.min(secret.end, line.length)];
    if (end <= start) continue;
    copyUpTo(start);
    starts.fill(text.length, start, end);
    text += HIDDEN;
    ends.fill(text.length, start + 1, end);
    done = end;
  }
  copyUpTo(line.length);
  return { text: detached(text), starts, ends };
}

function around({ text, start, end }: MarkedLine): MarkedLine {
  const [from, to] = [Math.max(0, start - CONTEXT_WIDTH), start + CONTEXT_WIDTH];
  const before = (from > 0 ? '…' : '') + text.slice(from, start);
  return {
    text: detached(before + text.slice(start, to) + (to < text.length ? '…' : '')),
    start: before.length,
    end: before.length + Math.min(end, to) - start,
  };
}

function codeFrame(line: number, { text, start, end }: MarkedLine): string {
  const indent = ' '.repeat(cells(printable(text.slice(0, start))));
  const carets = '^'.repeat(Math.max(1, cells(printable(text.slice(start, end)))));
  return `${line} | ${printable(text)}\n${' '.repeat(String(line).length)} | ${indent}${carets}`;
}
