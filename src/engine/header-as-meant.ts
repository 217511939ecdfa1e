// Where a header ends that does not parse, or whose delimiters are wrong. A change inside it may change what a host reads.
import { parseEnvelope } from '../../grammar/envelope.js';
import type { FieldTable } from '../core/decoders/struct.js';
import { FILE_START } from '../core/diagnostics/fault.js';
import { firstLineStart } from '../core/diagnostics/text.js';
import { emptyMap } from '../core/header/tree.js';
import { findMalformedDelimiter, opensWithLanguage } from '../core/near-miss/delimiter.js';

/** Where the header ends, and where a near miss of one starts if there is any. It does not parse the YAML. */
export function boundsOfHeader(text: string, fields: FieldTable): { end: number; nearMiss?: number } {
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'unterminated' || envelope.kind === 'overlong') return { end: text.length };
  const parts =
    envelope.kind === 'present'
      ? { header: { start: envelope.headerStart, end: envelope.headerEnd }, bodyStart: envelope.bodyStart }
      : { header: undefined, bodyStart: 0 };
  const [fault] = findMalformedDelimiter({ text, root: emptyMap(FILE_START), ...parts }, fields);
  return { end: parts.header?.end ?? 0, ...(fault && { nearMiss: fault.at?.start ?? 0 }) };
}

/** The text up to the end of the header, and of any near miss of one below it. */
export function headerAsMeant(text: string, fields: FieldTable): string {
  const { end, nearMiss } = boundsOfHeader(text, fields);
  const last = opensWithLanguage(text)
    ? text.length
    : nearMiss === undefined
      ? end
      : endOfNearMiss(text, nearMiss);
  return text.slice(firstLineStart(text), last).replaceAll('\r\n', '\n');
}

/** A line of dashes ends it for every host. Other dashes may for some, and without any it is one paragraph. */
function endOfNearMiss(text: string, from: number): number {
  // What stands above the first key, the opener included, ends nothing.
  const start = from + Math.max(0, text.slice(from).search(/\w["']?[ \t]*:(\s|$)/));
  const rest = text.slice(start);
  const end = rest.search(rest.includes('---') ? /\n---\r?(\n|$)/ : /\n\r?\n/);
  return end === -1 ? text.length : start + end;
}
