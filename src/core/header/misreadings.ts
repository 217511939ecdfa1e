// Text that yaml accepts without an error, but reads wrongly or only in part.
import type { Fault, Span } from '../diagnostics/fault.js';
import { lineStart } from '../diagnostics/text.js';

const CLOSED = /^(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'(?!'))/s;
const ENDS_IN_ESCAPED_QUOTE = /^(?:".*\\"|'.*'')$/;
const BLANK_AFTER_ESCAPED_BREAK = /(?<!\\)(\\\\)*\\\r?\n[ \t]*\r?\n/;

/**
 * `typed` is a quoted scalar as the lexer cut it, at offset `start`. yaml calls it closed if it ends in any
 * quote, even an escaped one, and otherwise complains where it ends, which can be many lines below the cause.
 */
export function findQuoteFault(typed: string, start: number): Fault | undefined {
  if (!CLOSED.test(typed)) return unclosedQuote(typed.split('\n', 1).join('').trimEnd(), start);
  if (typed[0] !== '"' || !typed.includes('\n') || !BLANK_AFTER_ESCAPED_BREAK.test(typed)) return undefined;
  return {
    code: 'unsupported-yaml',
    at: { start, end: start + typed.length },
    expected: 'no blank line after a backslash that ends a line',
    hint: 'Parsers read this in three different ways. Write the line break as \\n.',
  };
}

function unclosedQuote(firstLine: string, start: number): Fault {
  const escapedBy = firstLine[0] === '"' ? 'Double the backslash, or add a quote.' : 'Add one more.';
  return {
    code: 'yaml-syntax',
    at: { start, end: start + firstLine.length },
    expected: 'a closing quote',
    hint: ENDS_IN_ESCAPED_QUOTE.test(firstLine)
      ? `The last quote is escaped, so it closes nothing. ${escapedBy}`
      : 'This quote is not closed. Close it, and indent any further lines of its value.',
  };
}

/**
 * In a block map, yaml joins a key to a colon on a later line, and lets a stray colon at any indentation
 * start an entry that swallows what follows.
 */
export function findColonFault(keyAt: Span, mapStart: number, text: string): Fault | undefined {
  const hasKey = keyAt.start < keyAt.end;
  if (hasKey && text[keyAt.end] === ':') return undefined;

  const gap = /(?:\s|#[^\n]*\n)*/y;
  gap.lastIndex = keyAt.end;
  const colon = keyAt.end + (gap.exec(text)?.[0].length ?? 0);
  const line = lineStart(text, colon);
  const indent = ' '.repeat(mapStart - lineStart(text, mapStart));
  const isSound = hasKey ? line <= keyAt.start : colon === mapStart || text.slice(line, colon) === indent;
  if (isSound) return undefined;
  return {
    code: 'yaml-syntax',
    at: { start: colon, end: colon + 1 },
    expected: 'a key before the colon, on its line',
  };
}
