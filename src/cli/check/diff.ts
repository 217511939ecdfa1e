import { structuredPatch } from 'diff';
import type { Rewrite } from '../../check/file.js';
import { printable } from '../../diagnostics/format.js';
import { colors } from '../report/colors.js';

/** A unified diff for people: control characters are escaped, and line endings are not shown. */
export function diffLines({ source, before, after }: Rewrite): string[] {
  const { hunks } = structuredPatch(source, source, before, after, undefined, undefined, { context: 2 });
  return [
    colors.bold(`--- a/${printable(source)}`),
    colors.bold(`+++ b/${printable(source)}`),
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...lines.map((line) => coloured(printable(line.replace(/\r$/, '')))),
    ]),
  ];
}

function coloured(line: string): string {
  if (line.startsWith('+')) return colors.green(line);
  return line.startsWith('-') ? colors.red(line) : line;
}
