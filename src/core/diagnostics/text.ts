import { FILE_START, fail, type Result, succeed } from './fault.js';

export type Content = string | Uint8Array;

// `ignoreBOM` keeps the mark in the text, so that a rewrite keeps it too.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function toText(content: Content): Result<string> {
  if (typeof content === 'string') return succeed(content);
  // TextDecoder reads `undefined` as an empty file, which would decode.
  if (!ArrayBuffer.isView(content)) throw new TypeError('content must be a string or a Uint8Array');
  try {
    return succeed(utf8.decode(content));
  } catch {
    return fail({
      code: 'invalid-encoding',
      at: FILE_START,
      expected: 'UTF-8 text',
      hint: 'Save the file as UTF-8.',
    });
  }
}

/** A leading U+FEFF is an encoding signature, not part of the first line. */
export function firstLineStart(text: string): number {
  return text.startsWith('\uFEFF') ? 1 : 0;
}

/** The offset at which the line that holds `offset` starts. */
export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** The offset at which the line after the one that holds `offset` starts. */
export function nextLineStart(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

/**
 * The same text in memory of its own. An engine keeps a slice as a view of the whole string, so a short value
 * would hold on to its file. To slice a joined string, it must first copy the parts into one.
 */
export function detached(slice: string): string {
  // V8 copies a short slice anyway.
  return slice.length < 13 ? slice : ` ${slice}`.slice(1);
}
