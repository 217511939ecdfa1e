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

const signature = P.regexp(/\uFEFF?/);
const delimiter = P.regexp(/---(?:\r?\n|$)/);

// Only a line that starts with a dash can be a delimiter, so the others are taken in one step.
const linesWithoutDash = P.regexp(/(?:(?!-)[^\n]*\n)+/);
const lineWithDash = P.notFollowedBy(delimiter).then(P.regexp(/-[^\n]*\n/));
const header = linesWithoutDash.or(lineWithDash).many();
const closer = delimiter.fallback(undefined);

const envelope = P.seqMap(signature, delimiter, header, closer, P.all, toEnvelope);

/** Nothing past this offset can change the answer, so the size of the body costs nothing. */
const HORIZON = '\uFEFF---\r\n'.length + MAX_HEADER_LENGTH + '---\r\n'.length;

export function parseEnvelope(text: string): Envelope {
  return run(envelope, text.slice(0, HORIZON)) ?? { kind: 'absent' };
}

function toEnvelope(
  mark: string,
  open: string,
  lines: string[],
  close: string | undefined,
  rest: string,
): Envelope {
  const headerStart = mark.length + open.length;
  const headerLength = lines.reduce((length, text) => length + text.length, 0);
  if (close === undefined) {
    return {
      kind: headerLength + rest.length > MAX_HEADER_LENGTH ? 'overlong' : 'unterminated',
      headerStart,
    };
  }
  if (headerLength > MAX_HEADER_LENGTH) return { kind: 'overlong', headerStart };
  const headerEnd = headerStart + headerLength;
  return { kind: 'present', headerStart, headerEnd, bodyStart: headerEnd + close.length };
}
