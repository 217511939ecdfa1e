import P from 'parsimmon';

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

const signature = P.regexp(/\uFEFF?/);
const lineEnding = P.regexp(/\r?\n/);
const delimiter = P.seqMap(P.string('---'), lineEnding.or(P.eof.result('')), (dashes, end) => dashes + end);
const line = P.regexp(/[^\n]*\n/);

const opener = P.seqMap(signature, delimiter, (mark, dashes) => mark + dashes);
const header = P.notFollowedBy(delimiter).then(line).many().map(totalLength);
const closer = delimiter.fallback(undefined);

const withHeader = P.seqMap(opener, header, closer, P.all, (open, headerLength, close, rest): Envelope => {
  const headerStart = open.length;
  if (close === undefined) {
    return {
      kind: headerLength + rest.length > MAX_HEADER_LENGTH ? 'overlong' : 'unterminated',
      headerStart,
    };
  }
  if (headerLength > MAX_HEADER_LENGTH) return { kind: 'overlong', headerStart };
  const headerEnd = headerStart + headerLength;
  return { kind: 'present', headerStart, headerEnd, bodyStart: headerEnd + close.length };
});
const withoutHeader = P.all.result<Envelope>({ kind: 'absent' });

// This never fails, and must not: Parsimmon reports a failure on `__proto__` by writing to Object.prototype.
const file = withHeader.or(withoutHeader);

/** Nothing past this offset can change the answer, so the size of the body costs nothing. */
const HORIZON = '\uFEFF---\r\n'.length + MAX_HEADER_LENGTH + '---\r\n'.length;

export function parseEnvelope(text: string): Envelope {
  return file.tryParse(text.slice(0, HORIZON));
}

function totalLength(lines: readonly string[]): number {
  return lines.reduce((length, text) => length + text.length, 0);
}
