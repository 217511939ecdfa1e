// A file's own line with carets below the places that a finding means.
import type { Span } from '../../core/diagnostics/fault.js';
import { printable } from '../../core/diagnostics/format.js';
import { merged } from '../../report/mask/spans.js';
import { cells } from '../../report/width.js';
import { colors } from './colors.js';

/** A line that is wider than the room goes on in further rows, as long as those have a place in them. */
const MAX_ROWS = 5;

/** How much of the line is shown before a place that does not fit in the row above. */
const LEAD = 16;

interface Cell {
  /** One character, or its escape. */
  readonly text: string;
  readonly isMarked: boolean;
  readonly startsMark: boolean;
}

export function frameLines(
  line: string,
  text: string,
  places: readonly Span[],
  width: number,
  paint: (carets: string) => string,
): string[] {
  const [gutter, blank] = [`${line} | `, `${' '.repeat(line.length)} | `];
  // One cell at each end is for the sign that the line is cut there.
  const room = width - gutter.length - 2;
  const all = cellsOf(text, places);
  const rows: string[] = [];
  let shown = 0;
  while (rows.length < MAX_ROWS * 2) {
    const place = all.findIndex(({ startsMark }, index) => startsMark && index >= shown);
    if (place === -1) break;
    const from =
      endOfRow(all, shown, room) > Math.min(place + LEAD, all.length - 1)
        ? shown
        : Math.max(shown, place - LEAD);
    const to = endOfRow(all, from, room);
    const row = all.slice(from, to);
    const [before, after] = [from > 0 ? '…' : '', to < all.length ? '…' : ''];
    const carets = row.map((cell) => (cell.isMarked ? '^' : ' ').repeat(cells(cell.text))).join('');
    rows.push(
      colors.dim(rows.length === 0 ? gutter : blank) +
        `${before}${row.map((cell) => cell.text).join('')}${after}`.trimEnd(),
      colors.dim(blank) + paint(' '.repeat(before.length) + carets.trimEnd()),
    );
    shown = to;
  }
  return rows;
}

/** A place with no text of its own, such as a missing value, gets one caret, which may stand past the line's end. */
function cellsOf(text: string, places: readonly Span[]): Cell[] {
  const marks = merged(places.map(({ start, end }) => ({ start, end: Math.max(end, start + 1) })));
  const padded = text.padEnd(marks.at(-1)?.end ?? 0);
  return Array.from(padded.matchAll(/./gsu), ({ 0: character, index }) => ({
    text: character === '\t' ? '  ' : printable(character),
    isMarked: marks.some(({ start, end }) => start < index + character.length && index < end),
    startsMark: marks.some(({ start }) => index <= start && start < index + character.length),
  }));
}

/** A row ends before a place that would be cut in two, unless that place fills half of it. */
function endOfRow(all: readonly Cell[], from: number, room: number): number {
  let [to, used] = [from, 0];
  for (let cell = all[to]; cell && used + cells(cell.text) <= room; cell = all[++to])
    used += cells(cell.text);
  const lastPlace = all.findLastIndex(({ startsMark }, index) => startsMark && index <= to);
  const isCutInTwo = all[to]?.isMarked && lastPlace > from + (to - from) / 2;
  return isCutInTwo ? lastPlace : Math.max(to, from + 1);
}
