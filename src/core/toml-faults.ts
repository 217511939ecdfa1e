// Says why TOML does not parse, in words that never quote the file.
import type { ParseError } from 'toml-eslint-parser';
import type { Fault } from './diagnostics/fault.js';
import { type Cause, causeInText, syntaxFault } from './syntax.js';

export const LONE_CR: Cause = [
  'a line ends in a lone carriage return',
  'Save the file with LF or CRLF line endings.',
];
const NO_VALUE: Cause = ['a key has no value on its line', 'Write key = value on one line.'];
const BARE_TEXT: Cause = ['a text has no quotes', 'Put it in double quotes.'];
const OUT_OF_PLACE: Cause = [
  'something is missing or out of place here',
  'Check the quotes, brackets and commas, here and in the line above.',
];

/** Each pattern tests the text from where the parser stopped. */
const CAUSES_IN_TEXT: readonly (readonly [RegExp, Cause])[] = [
  [/^\/\//, ['it has a comment that starts with //', 'Start it with # instead.']],
  [/^:/, ['it has a colon where none belongs', 'Write key = value, with quotes around text.']],
  [/^[\u2018\u201C]/, ['it has curly quotes', 'Use straight quotes.']],
];

/** Each pattern tests the parser's message. That can quote the file, so it only chooses one of ours. */
const CAUSES_IN_MESSAGE: readonly (readonly [RegExp, Cause])[] = [
  [/^Defining a key/, ['a key or a table is defined twice', 'Merge the two, or remove one.']],
  [
    /^Unterminated string/,
    ['a string is not closed', 'Add the quote. Text of several lines needs three quotes at each end.'],
  ],
  [/^(Unterminated|Unspecified values)/, ['a bracket is not closed', 'Add the closing bracket.']],
  [/^Expected comma/, ['a comma or a closing bracket is missing', 'Add it after the value before this one.']],
  [
    /^Expected equal/,
    ['an equals sign is missing', 'Write key = value, with quotes around a key that has spaces.'],
  ],
  [/^The key, equals/, ['the line above ends too early', 'Write key = value, or [table], on one line.']],
  [
    /^Must be a newline/,
    ['more follows after a value', 'Put each key on its own line, and escape the quotes inside a string.'],
  ],
  [/^Control characters|comments$/, ['it holds a control character', 'Remove it.']],
  [
    /escape sequence|^Invalid code point/,
    ['a backslash starts an unknown escape', 'Double the backslash, or put the string in single quotes.'],
  ],
];

export function faultOf(text: string, { index, message }: ParseError): Fault {
  const [before, rest] = [text.slice(0, index).trimEnd(), text.slice(index)];
  const startsLine = text.slice(before.length, index).includes('\n');
  if (before.endsWith('=') && (startsLine || rest === ''))
    return syntaxFault('TOML', NO_VALUE, { start: before.length - 1, end: before.length });
  const isBareText =
    message === 'Unexpected character' && /[=[,]/.test(before.slice(-1)) && /^[\p{L}./~$]/u.test(rest);
  const cause =
    causeInText(rest) ??
    firstMatch(CAUSES_IN_TEXT, rest) ??
    (isBareText && !startsLine ? BARE_TEXT : firstMatch(CAUSES_IN_MESSAGE, message));
  return syntaxFault('TOML', cause ?? OUT_OF_PLACE, { start: index, end: index });
}

function firstMatch(causes: readonly (readonly [RegExp, Cause])[], text: string): Cause | undefined {
  return causes.find(([pattern]) => pattern.test(text))?.[1];
}
