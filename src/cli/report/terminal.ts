import { wrapped } from '../../report/width.js';

/** Longer lines are hard to read, and narrower ones leave no room beside an indent. */
const [MIN_WIDTH, MAX_WIDTH] = [40, 120];

/** In a pipe, what must be fitted to some width is fitted to this one. */
export const PIPE_WIDTH = 100;

/** It is `undefined` in a pipe, where no line is broken, so that each can be searched for. */
export function terminalWidth({ isTTY, columns }: NodeJS.WriteStream = process.stdout): number | undefined {
  return isTTY ? Math.min(Math.max(columns || 80, MIN_WIDTH), MAX_WIDTH) : undefined;
}

export interface ExcerptChoice {
  readonly format: string;
  /** It is `undefined` if neither `--excerpt` nor `--no-excerpt` is given. */
  readonly excerpt?: boolean | undefined;
}

/** The width to which findings are fitted, if a person reads them with the files' own lines. */
export function readingWidth({ format, excerpt }: ExcerptChoice): number | undefined {
  return format === 'text' && excerpt !== false ? terminalWidth() : undefined;
}

/** A log or a report may be passed on, so it has the files' own text only if that is asked for. */
export function showsExcerpts(choice: ExcerptChoice): boolean {
  return choice.excerpt ?? readingWidth(choice) !== undefined;
}

/** Fits lines of our own, which may have colours, to a terminal. A colour holds across a line break. */
export function fitted(lines: readonly string[], width: number | undefined): string[] {
  return lines.flatMap((line) => paragraph(line, width));
}

/** Breaks a text at its blanks. `first` stands before the first line, and `later` before the others. */
export function paragraph(text: string, width: number | undefined, first = '', later = first): string[] {
  if (width === undefined) return [first + text];
  const lines = wrapped(text.split(' '), width - Math.max(first.length, later.length));
  return lines.map((line, index) => (index === 0 ? first : later) + line);
}
