import { MAX_HEADER_LENGTH, parseEnvelope } from '../../grammar/envelope.js';
import type { FieldTable } from '../decoders/struct.js';
import { parseDocument } from '../header/document.js';
import { findMalformedDelimiter } from '../near-miss/delimiter.js';
import { startsWithKeyMeant } from '../near-miss/spelling.js';

const LOOSE_OPENER = /^(\uFEFF?)(?:[ \t]*\r?\n)*---[ \t]*(?=\r?\n)/;
const LOOSE_CLOSER = /(?<=\n---)[ \t]+(?=\r?\n|$)/;

/** Removes blank lines above the opener and blanks after it, if a header was meant. */
export function fixOpener(text: string, fields: FieldTable): string {
  if (parseEnvelope(text).kind !== 'absent') return text;
  const document = parseDocument(text, fields);
  const isNearMiss = document.ok && findMalformedDelimiter(document.value, fields).length > 0;
  return isNearMiss ? text.replace(LOOSE_OPENER, '$1---') : text;
}

/** Removes blanks after the line that was meant to close the header. */
export function fixCloser(text: string, fields: FieldTable): string {
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'absent') return text;
  const header = text.slice(0, envelope.kind === 'present' ? envelope.headerEnd : MAX_HEADER_LENGTH);
  const blanks = header.search(LOOSE_CLOSER);
  if (blanks === -1) return text;

  const [, next = '', ...rest] = header.slice(blanks).split('\n');
  // With a true closer below, an entry of any key shows that the header goes on.
  const goesOn = envelope.kind === 'present' && /^[\w-]+:(\s|$)/.test(next);
  return goesOn || [next, ...rest].some((line) => startsWithKeyMeant(line, fields))
    ? text
    : text.replace(LOOSE_CLOSER, '');
}
