import { structuredPatch } from 'diff';
import { printable } from '../../core/diagnostics/format.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import type { Fix } from '../../engine/check.js';
import { colors } from '../report/colors.js';

/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 2000;

/**
 * A unified diff for people: control characters are escaped, and line endings are not shown. It has only the lines
 * that change, since one beside them may hold a secret.
 */
export function diffLines(source: string, { before, after }: Pick<Fix, 'before' | 'after'>): string[] {
  const [old, fixed] = withoutCommonTail(before, after);
  const options = { context: 0, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch(source, source, old, fixed, undefined, undefined, options)?.hunks;
  return [
    colors.bold(`--- a/${printable(source)}`),
    colors.bold(`+++ b/${printable(source)}`),
    ...(hunks?.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...lines.map((line) =>
        (line[0] === '+' ? colors.green : colors.red)(printable(line.replace(/\r$/, ''))),
      ),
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
