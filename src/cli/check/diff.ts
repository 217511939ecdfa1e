import { structuredPatch } from 'diff';
import { printable } from '../../core/diagnostics/format.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import type { Fix } from '../../engine/check.js';
import { maskedLinesOf } from '../../report/file-lines.js';
import { colors } from '../report/colors.js';

/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 2000;

/** A unified diff for people, of only the lines that change. They are masked and escaped, and show no line ending. */
export function diffLines(source: string, { before, after, readings }: Omit<Fix, 'count'>): string[] {
  const [old, fixed] = withoutCommonTail(before, after);
  const options = { context: 0, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch(source, source, old, fixed, undefined, undefined, options)?.hunks;
  const [oldLines, newLines] = [
    maskedLinesOf(before, readings.before, old.length),
    maskedLinesOf(after, readings.after, fixed.length),
  ];
  // A broken header proves little about its lines, but one that the fixed header shows as it is holds no secret.
  const harmless = new Set(newLines.map((line) => line.trim()));
  const removed = (line: string, number: number): string => {
    const written = printable(line.slice(1).replace(/\r$/, ''));
    return harmless.has(written.replace(/^\uFEFF/, '').trim())
      ? written
      : printable(oldLines[number - 1] ?? '');
  };
  return [
    colors.bold(`--- a/${printable(source)}`),
    colors.bold(`+++ b/${printable(source)}`),
    ...(hunks?.flatMap((hunk) => [
      colors.cyan(`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`),
      ...hunk.lines
        .filter((line) => line.startsWith('-'))
        .map((line, index) => colors.red(`-${removed(line, hunk.oldStart + index)}`)),
      ...newLines
        .slice(hunk.newStart - 1, hunk.newStart - 1 + hunk.newLines)
        .map((line) => colors.green(`+${printable(line)}`)),
    ]) ?? [`More than ${withCommas(MAX_CHANGED_LINES)} lines change, which is too many to show.`]),
  ];
}

/** No fix touches the body, which may have millions of lines. The part that is kept doubles until the rest is alike. */
function withoutCommonTail(before: string, after: string): [string, string] {
  for (let kept = 1024; ; kept *= 2) {
    const lineEnd = before.indexOf('\n', kept);
    if (lineEnd === -1) return [before, after];
    const tail = before.slice(lineEnd);
    if (after.slice(-tail.length) === tail)
      return [`${before.slice(0, lineEnd)}\n`, `${after.slice(0, -tail.length)}\n`];
  }
}
