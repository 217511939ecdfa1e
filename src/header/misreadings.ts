// Text that yaml accepts without a word, but reads wrongly or only in part.
import type { Fault, Span } from '../diagnostics/fault.js';
import { lineStart } from '../diagnostics/text.js';
import type { Scalar } from './yaml/patched.js';

const ESCAPED_LAST_QUOTE = /(?<!\\)(\\\\)*\\"$/;
const BLANK_AFTER_ESCAPED_BREAK = /(?<!\\)(\\\\)*\\\r?\n[ \t]*\r?\n/;

/** yaml cuts a quoted scalar at a line that is not indented, and calls it closed if it ends in any quote. */
export function findQuoteFault({ type }: Scalar, { start, end }: Span, text: string): Fault | undefined {
  if (type !== 'QUOTE_DOUBLE' && type !== 'QUOTE_SINGLE') return undefined;
  const typed = text.slice(start, end);
  // Both patterns need a backslash, and most values have none.
  if (type === 'QUOTE_DOUBLE' && !typed.includes('\\')) return undefined;
  const isOpen =
    type === 'QUOTE_DOUBLE'
      ? ESCAPED_LAST_QUOTE.test(typed)
      : typed.slice(1, -1).replaceAll("''", '').includes("'");
  if (isOpen) {
    const hint = 'The last quote is escaped, so it closes nothing. Double the backslash, or add a quote.';
    return { code: 'yaml-syntax', at: { start, end }, expected: 'a closing quote', hint };
  }
  if (type === 'QUOTE_DOUBLE' && BLANK_AFTER_ESCAPED_BREAK.test(typed)) {
    const hint = 'Parsers read this in three different ways. Write the line break as \\n.';
    return {
      code: 'unsupported-yaml',
      at: { start, end },
      expected: 'no blank line after a backslash that ends a line',
      hint,
    };
  }
  return undefined;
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
