import { structuredPatch } from 'diff';
import { cut } from '../../authority/values.js';
import { printable } from '../../core/diagnostics/format.js';
import { detached } from '../../core/diagnostics/text.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import type { Fix } from '../../engine/check.js';
import { colors } from '../report/colors.js';

const CONTEXT_LINES = 2;
/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 2000;

/** A unified diff for people: control characters are escaped, and line endings are not shown. */
export function diffLines(source: string, { before, after }: Fix): string[] {
  const [old, fixed] = withoutCommonTail(before, after);
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch(source, source, old, fixed, undefined, undefined, options)?.hunks;
  return [
    colors.bold(`--- a/${printable(source)}`),
    colors.bold(`+++ b/${printable(source)}`),
    ...(hunks?.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...lines.map((line) => coloured(detached(printable(cutLine(line.replace(/\r$/, '')))))),
    ]) ?? [`More than ${withCommas(MAX_CHANGED_LINES)} lines change, which is too many to show.`]),
  ];
}

/** No fix touches the body, which may have millions of lines. */
function withoutCommonTail(before: string, after: string): [string, string] {
  let length = 0;
  while (length < before.length && before.at(-1 - length) === after.at(-1 - length)) length++;
  const context = before.slice(before.length - length).split('\n', CONTEXT_LINES + 1);
  const dropped = Math.max(0, length - `${context.join('\n')}\n`.length);
  return [before.slice(0, before.length - dropped), after.slice(0, after.length - dropped)];
}

function coloured(line: string): string {
  if (line.startsWith('+')) return colors.green(line);
  return line.startsWith('-') ? colors.red(line) : line;
}

/** A line of the body stands beside the header for context, and may be megabytes long. */
function cutLine(line: string): string {
  return line.startsWith(' ') ? cut(line) : line;
}
