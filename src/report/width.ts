/** East Asian scripts take two cells of a terminal. So do emoji, which are two UTF-16 units long already. */
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60]/g;

/** How wide a text is on a terminal. It is near enough for placing a caret or breaking a line. */
export function cells(text: string): number {
  return text.replace(WIDE, '  ').length;
}

/** Fills lines with words, and breaks a word that is wider than a line. */
export function wrapped(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  let line: string | undefined;
  for (const word of words) {
    if (line !== undefined && cells(line) + 1 + cells(word) <= width) line += ` ${word}`;
    else {
      const pieces = cells(word) > width ? piecesOf(word, width) : [word];
      for (const piece of [...(line === undefined ? [] : [line]), ...pieces.slice(0, -1)]) lines.push(piece);
      line = pieces.at(-1);
    }
  }
  return [...lines, line ?? ''];
}

function piecesOf(word: string, width: number): string[] {
  const pieces = [''];
  for (const character of word) {
    const longer = pieces.at(-1) + character;
    if (cells(longer) > width) pieces.push(character);
    else pieces[pieces.length - 1] = longer;
  }
  return pieces;
}
