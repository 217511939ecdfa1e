import { MAX_HEADER_LENGTH, parseEnvelope } from '../../../grammar/envelope.js';
import { type Fault, FILE_START, fail, type Result, type Span, succeed } from '../diagnostics/fault.js';
import { closerHint } from './hints.js';
import { tooLong } from './limits.js';
import { parseHeader } from './parse.js';
import { emptyMap, type KnownKeys, type MapNode } from './tree.js';

/** A file that is structurally sound. No field has been validated, so this never leaves the package. */
export interface Document {
  readonly text: string;
  /** The YAML between the delimiters, if there are any. */
  readonly header: Span | undefined;
  readonly root: MapNode;
  readonly bodyStart: number;
}

const UNTERMINATED: Fault = {
  code: 'unterminated',
  at: FILE_START,
  expected: 'a closing --- line',
  hint: 'End the header with a line of exactly three dashes.',
};

export function parseDocument(text: string, knownKeys: KnownKeys): Result<Document> {
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'absent') {
    return succeed({ text, header: undefined, root: emptyMap(FILE_START), bodyStart: 0 });
  }
  if (envelope.kind !== 'present') {
    const fault = envelope.kind === 'overlong' ? tooLong() : UNTERMINATED;
    return fail({
      ...fault,
      hint: closerHint(text.slice(envelope.headerStart, MAX_HEADER_LENGTH)) ?? fault.hint,
    });
  }
  const header = { start: envelope.headerStart, end: envelope.headerEnd };
  const root = parseHeader(text, header, knownKeys);
  return root.ok ? succeed({ text, header, root: root.value, bodyStart: envelope.bodyStart }) : root;
}

/** What concerns the header as a whole, such as a missing key, is placed at its closing line. */
export function placedRoot({ root, header }: Document): MapNode {
  const closer = header?.end ?? 0;
  return { kind: 'map', start: closer, end: closer, pairs: root.pairs, flow: root.flow };
}
