import { printable, unicodeEscape } from '../core/diagnostics/format.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, review: 3 } as const;

/** A line's blanks and colours, and any `::` after them. It always matches, so it never reads a run twice. */
const LINE_START = /^((?:[^\S\n]+|\x1B\[\d+m)*)(::)?/gm;

/** Escapes make text up to six times as long, so a long string is escaped and written in pieces. */
const PIECE_LENGTH = 16_384;

/** No piece ends inside a surrogate pair or a `##[`. */
const PIECE = new RegExp(`.{1,${PIECE_LENGTH}}(?:#?\\[)?`, 'gsu');

/** GitHub's runner takes a line that starts with `::` as a command. */
function withoutLineCommands(text: string): string {
  return text.replace(LINE_START, (all, blanks, colons) =>
    colons ? `${blanks}${unicodeEscape(':')}:` : all,
  );
}

/** It also takes `##[` anywhere in a line as one. */
function withoutInlineCommands(text: string): string {
  return text.replaceAll('##[', `${unicodeEscape('#')}#[`);
}

/** Prints lines whose untrusted parts have been through `printable`. */
export function printText(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(withoutInlineCommands(withoutLineCommands(lines.map((line) => `${line}\n`).join(''))));
}

/** Says on standard error why a file was passed over. */
export function printNote(source: string, remark: string): void {
  printText([`note: ${printable(source)} ${remark}`], process.stderr);
}

/** Prints plain data as JSON that is safe on a terminal and in a workflow too: the escapes keep its value. */
export function printJson(value: unknown): void {
  let pending = '';
  writeJson(value, '\n', (piece) => {
    pending += piece;
    if (pending.length < PIECE_LENGTH) return;
    // As bytes, so that what waits for a slow reader lies outside the heap.
    process.stdout.write(Buffer.from(pending));
    pending = '';
  });
  process.stdout.write(`${pending}\n`);
}

/** Lays `value` out as `JSON.stringify(value, null, 2)` does. `newline` includes the indentation. */
function writeJson(value: unknown, newline: string, write: (piece: string) => void): void {
  if (typeof value === 'string') writeString(value, write);
  else if (typeof value !== 'object' || value === null) write(JSON.stringify(value ?? null));
  else {
    const isList = Array.isArray(value);
    const entries = Object.entries(value).filter(([, item]) => isList || item !== undefined);
    write(isList ? '[' : '{');
    entries.forEach(([key, item], index) => {
      write(`${index > 0 ? ',' : ''}${newline}  ${isList ? '' : `"${escaped(key)}": `}`);
      writeJson(item, `${newline}  `, write);
    });
    write(`${entries.length > 0 ? newline : ''}${isList ? ']' : '}'}`);
  }
}

function writeString(text: string, write: (piece: string) => void): void {
  write('"');
  for (const piece of text.match(PIECE) ?? []) write(escaped(piece));
  write('"');
}

function escaped(text: string): string {
  return withoutInlineCommands(printable(JSON.stringify(text).slice(1, -1)));
}
