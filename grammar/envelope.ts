import P from 'parsimmon';
import { run } from './run.js';

/** In UTF-16 units, from the end of the opening line to the start of the closing one. */
export const MAX_HEADER_LENGTH = 65_536;

/** Where the parts of a file lie, as offsets into its text. */
export type Envelope =
  | { readonly kind: 'absent' }
  | { readonly kind: 'unterminated' | 'overlong'; readonly headerStart: number }
  | {
      readonly kind: 'present';
      readonly headerStart: number;
      readonly headerEnd: number;
      readonly bodyStart: number;
    };

const CLOSING_LINE = /^---\r?\n/;

const opener = P.regexp(/\uFEFF?---(?:\r?\n|$)/);
/** Whole lines, up to one that is `---`. A search for the dashes is much faster than matching line by line. */
const header = P<string>((input, start) => {
  let end = start;
  while (!CLOSING_LINE.test(input.slice(end, end + 5))) {
    const dashes = input.indexOf('\n---', end);
    end = (dashes === -1 ? Math.max(input.lastIndexOf('\n'), start - 1) : dashes) + 1;
    if (dashes === -1) break;
  }
  return P.makeSuccess(end, input.slice(start, end));
});
const closer = P.regexp(/(?:---(?:\r?\n|$))?/);

const envelope = P.seqMap(opener, header, closer, P.all, toEnvelope);

/** Nothing past this offset can change the answer, so the size of the body costs nothing. */
const HORIZON = '\uFEFF---\r\n'.length + MAX_HEADER_LENGTH + '---\r\n'.length;

export function parseEnvelope(text: string): Envelope {
  return run(envelope, text.slice(0, HORIZON)) ?? { kind: 'absent' };
}

function toEnvelope(open: string, lines: string, close: string, rest: string): Envelope {
  const headerStart = open.length;
  const headerLength = lines.length;
  if (close === '') {
    return {
      kind: headerLength + rest.length > MAX_HEADER_LENGTH ? 'overlong' : 'unterminated',
      headerStart,
    };
  }
  if (headerLength > MAX_HEADER_LENGTH) return { kind: 'overlong', headerStart };
  const headerEnd = headerStart + headerLength;
  return { kind: 'present', headerStart, headerEnd, bodyStart: headerEnd + close.length };
}
