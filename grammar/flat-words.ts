// A list as Claude Code splits it. Only the checker needs this, to find where that differs from what was written.
import P from 'parsimmon';
import { run } from './run.js';

/** A piece of a text, and its offsets in that text. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Parsimmon's own `index` also works out a line and a column. */
const offset = P<number>((_, index) => P.makeSuccess(index, index));
const gap = P.regexp(/[\s,]*/);
const flatWord = P.seqMap(offset, P.regexp(/(?:[^, (]+|\([^)]*\)?)+/), (start, typed): Word => {
  const text = typed.trimEnd();
  return { text, start, end: start + text.length };
});
const flatWords = gap.then(flatWord.skip(gap).many());

/**
 * Splits as a reader does that counts no depth: at a comma or U+0020, but not between a `(` and the next `)`.
 * Each piece is trimmed, and none is empty.
 */
export function parseFlatWords(text: string): Word[] {
  return run(flatWords, text) ?? [];
}
