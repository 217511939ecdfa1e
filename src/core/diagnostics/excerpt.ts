import type { Finding } from './finding.js';
import { printable } from './format.js';
import { detached, firstLineStart } from './text.js';

const CONTEXT_WIDTH = 50;

/** Near enough for placing a caret: East Asian scripts and emoji take two cells. */
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60]/g;

/** From the first line that has one of these keys on, any line may hold a secret. */
const MAY_HOLD_SECRETS = /(env|environment|headers)\\?["']?\s*(:|$)|"(env|headers)"/i;

/** Gives each finding that has a place the file's own line, with carets below it. */
export function withExcerpts(findings: readonly Finding[], text: string): readonly Finding[] {
  const lastLine = findings.reduce((last, { line = 0 }) => Math.max(last, line), 0);
  const lines = text.slice(firstLineStart(text)).split(/\r?\n/, lastLine);
  const firstSecret = lines.findIndex((line) => MAY_HOLD_SECRETS.test(line));
  return findings.map((finding) => {
    const isSafe = firstSecret === -1 || (finding.line ?? 0) <= firstSecret;
    const excerpt = isSafe && codeFrame(lines, finding);
    return excerpt ? { ...finding, excerpt: detached(excerpt) } : finding;
  });
}

function codeFrame(
  lines: readonly string[],
  { line, column, endLine, endColumn }: Finding,
): string | undefined {
  if (line === undefined || column === undefined) return undefined;
  const text = lines[line - 1] ?? '';
  const start = column - 1;
  const [from, to] = [Math.max(0, start - CONTEXT_WIDTH), start + CONTEXT_WIDTH];
  const end = Math.min(to, endLine === line && endColumn ? endColumn - 1 : text.length);

  const before = (from > 0 ? '…' : '') + printable(text.slice(from, start));
  const after = printable(text.slice(start, to)) + (to < text.length ? '…' : '');
  const carets = '^'.repeat(Math.max(1, cells(printable(text.slice(start, end)))));
  return `${line} | ${before}${after}\n${' '.repeat(String(line).length)} | ${' '.repeat(cells(before))}${carets}`;
}

function cells(text: string): number {
  return text.replace(WIDE, '  ').length;
}
