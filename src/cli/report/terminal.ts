import { wrapped } from '../../report/width.js';

/** Longer lines are hard to read, and narrower ones leave no room beside an indent. */
const [MIN_WIDTH, MAX_WIDTH] = [40, 120];

/** It is `undefined` in a pipe, where no line is broken, so that each can be searched for. */
export function terminalWidth({ isTTY, columns }: NodeJS.WriteStream = process.stdout): number | undefined {
  return isTTY ? Math.min(Math.max(columns || 80, MIN_WIDTH), MAX_WIDTH) : undefined;
}

/** Breaks a text that has no colours at its blanks. `first` stands before the first line, and `later` before the others. */
export function paragraph(text: string, width: number | undefined, first = '', later = first): string[] {
  if (width === undefined) return [first + text];
  const lines = wrapped(text.split(' '), width - Math.max(first.length, later.length));
  return lines.map((line, index) => (index === 0 ? first : later) + line);
}
