import P from 'parsimmon';
import { run } from './run.js';

/** A bracketed group. It counts depth, where a recursive production would overflow the stack on `((((…`. */
function group(open: string, close: string): P.Parser<string> {
  return P((input, start) => {
    if (input[start] !== open) return P.makeFailure(start, open);
    for (let depth = 0, index = start; index < input.length; index++) {
      if (input[index] === open) depth++;
      if (input[index] === close) depth--;
      if (depth === 0) return P.makeSuccess(index + 1, input.slice(start, index + 1));
    }
    return P.makeFailure(start, close);
  });
}

/** Text as runs without brackets and as groups, in any order. Only a run can hold a separator. */
const withParentheses = P.alt(P.regexp(/[^()]+/), group('(', ')')).many();
const withBraces = P.alt(P.regexp(/[^{}]+/), group('{', '}')).many();

/** Most lists have no group, and so are one run. */
function piecesOf(text: string): string[] | undefined {
  return text === '' || /[()]/.test(text) ? run(withParentheses, text) : [text];
}

/** Cuts the runs at `separator`. A group, which starts with `open`, stays whole in its item. */
function split(pieces: readonly string[], open: string, separator: RegExp | string): string[] {
  const items: string[] = [];
  let item = '';
  for (const piece of pieces) {
    const parts = piece[0] === open ? [piece] : piece.split(separator);
    parts.forEach((part, index) => {
      if (index > 0) items.push(item.trim());
      item = index > 0 ? part : item + part;
    });
  }
  if (pieces.length > 0) items.push(item.trim());
  return items;
}

/**
 * Splits at commas outside parentheses if there are any, else at whitespace outside them.
 * Gives `undefined` if the parentheses do not balance.
 */
export function parseList(text: string): string[] | undefined {
  const pieces = piecesOf(text.trim());
  const hasComma = pieces?.some((piece) => piece[0] !== '(' && piece.includes(','));
  return pieces && split(pieces, '(', hasComma ? ',' : /\s+/);
}

/** Splits at commas and at whitespace alike, outside parentheses. A stray comma gives an empty item. */
export function parseWords(text: string): string[] | undefined {
  const pieces = piecesOf(text.trim());
  return pieces && split(pieces, '(', /\s*,\s*|\s+/);
}

/** Splits at commas outside braces. Gives `undefined` if the braces do not balance. */
export function parseGlobList(text: string): string[] | undefined {
  const pieces = run(withBraces, text);
  return pieces && split(pieces, '{', ',');
}

/** `Bash(git add) x` gives `Bash() x`, and unbalanced parentheses give `undefined`. */
export function outsideParentheses(text: string): string | undefined {
  return piecesOf(text)
    ?.map((piece) => (piece[0] === '(' ? '()' : piece))
    .join('');
}
