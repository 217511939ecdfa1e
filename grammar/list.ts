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

const joined = (parts: readonly string[]): string => parts.join('');
const trimmed = (parts: readonly string[]): string => joined(parts).trim();

const comma = P.string(',');
const blanks = P.regexp(/\s*/);
const parenthesised = group('(', ')');
const braced = group('{', '}');

const phrase = P.alt(P.regexp(/[^,()]+/), parenthesised)
  .many()
  .map(trimmed);
const commaList = P.seqMap(phrase, comma.then(phrase).atLeast(1), (first, rest) => [first, ...rest]);

const word = P.alt(P.regexp(/[^\s()]+/), parenthesised)
  .atLeast(1)
  .map(joined);
const blankList = blanks.then(word.skip(blanks).many());

const glob = P.alt(P.regexp(/[^,{}]+/), braced)
  .many()
  .map(trimmed);

const list = commaList.or(blankList);
const globList = glob.sepBy1(comma);
const outside = P.alt(P.regexp(/[^()]+/), parenthesised.result('()'))
  .many()
  .map(joined);

/**
 * Splits at commas outside parentheses if there are any, else at whitespace outside them.
 * Gives `undefined` if the parentheses do not balance.
 */
export function parseList(text: string): string[] | undefined {
  return run(list, text);
}

/** Splits at commas and at whitespace alike, outside parentheses. A stray comma gives an empty item. */
export function parseWords(text: string): string[] | undefined {
  return parseList(text)?.flatMap((item) => (/\s/.test(item) ? (run(blankList, item) ?? item) : item));
}

/** Splits at commas outside braces. Gives `undefined` if the braces do not balance. */
export function parseGlobList(text: string): string[] | undefined {
  return run(globList, text);
}

/** `Bash(git add) x` gives `Bash() x`, and unbalanced parentheses give `undefined`. */
export function outsideParentheses(text: string): string | undefined {
  return run(outside, text);
}
