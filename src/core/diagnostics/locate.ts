import type { DecodeFailure, Diagnostic, NonEmpty } from './diagnostic.js';
import { bySourceOrder, type Fault, type Span } from './fault.js';
import { detached, firstLineStart } from './text.js';

export const MAX_DIAGNOSTICS = 100;
const MAX_RECEIVED_LENGTH = 80;

interface Position {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

/** Turns faults in `text` into diagnostics, in source order. */
export function locate(source: string, text: string, faults: readonly Fault[]): Diagnostic[] {
  let start: Position = { offset: firstLineStart(text), line: 1, column: 1 };
  return faults.toSorted(bySourceOrder).map(({ code, at, field, expected, message, hint: remedy }) => {
    const hint = message && remedy ? `${message} ${remedy}` : (message ?? remedy);
    const words = {
      ...(field !== undefined && { field: detached(field) }),
      expected,
      ...(hint !== undefined && { hint }),
    };
    if (!at) return { code, source, ...words };
    start = advance(text, start, at.start);
    const end = advance(text, start, at.end);
    const received = receivedText(text, at);
    return {
      code,
      source,
      line: start.line,
      column: start.column,
      endLine: end.line,
      endColumn: end.column,
      ...words,
      ...(received !== '' && { received }),
    };
  });
}

export function refuse(source: string, text: string, faults: NonEmpty<Fault>): DecodeFailure {
  const [first, ...rest] = locate(source, text, faults).slice(0, MAX_DIAGNOSTICS);
  if (!first) throw new RangeError('A refusal needs a fault');
  return { ok: false, diagnostics: [first, ...rest] };
}

function advance(text: string, from: Position, offset: number): Position {
  let { line, column } = from;
  for (let index = from.offset; index < offset; index++) {
    const endsLine = text[index] === '\n';
    line += endsLine ? 1 : 0;
    column = endsLine ? 1 : column + 1;
  }
  return { offset: Math.max(offset, from.offset), line, column };
}

function receivedText(text: string, { start, end }: Span): string {
  return detached(text.slice(start, Math.min(end, start + MAX_RECEIVED_LENGTH))).toWellFormed();
}

/** Gives a function from an offset to its line. It is quick for offsets that come in order. */
export function lineFinder(text: string): (offset: number) => number {
  let [position, line] = [0, 1];
  return (offset) => {
    for (; position < offset; position++) if (text[position] === '\n') line++;
    for (; position > offset; position--) if (text[position - 1] === '\n') line--;
    return line;
  };
}
