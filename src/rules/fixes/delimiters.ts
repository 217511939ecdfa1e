import { MAX_HEADER_LENGTH, parseEnvelope } from '../../../grammar/envelope.js';
import type { TextEdit } from '../../core/diagnostics/fault.js';
import { startsWithKeyMeant } from '../../core/near-miss/keys-in-text.js';
import type { Unfixed } from '../../hosts/rule.js';

/** More blank lines are no slip of the hand, and would only swell the diff. */
const LOOSE_OPENER = /^(\uFEFF?)(?:[ \t]*\r?\n){0,1000}---[ \t]*(?=\r?\n)/;
const LOOSE_CLOSER = /(?<=\n---)[ \t]+(?=\r?\n|$)/;

/** Removes blank lines above the opener and blanks after it. */
export function fixOpener({ text }: Unfixed): TextEdit[] {
  const [loose, mark = ''] = LOOSE_OPENER.exec(text) ?? [];
  if (loose === undefined || parseEnvelope(text).kind !== 'absent') return [];
  // Above nothing but a heading, the dashes are a rule, and a header there would swallow the heading.
  const [inside = ''] = text.slice(loose.length).split('\n---', 1);
  if (!/^[ \t]*[^\s#]/m.test(inside)) return [];
  return [{ start: mark.length, end: loose.length, text: '---' }];
}

/** Removes blanks after the line that was meant to close the header. */
export function fixCloser({ text, fields }: Unfixed): TextEdit[] {
  const envelope = parseEnvelope(text);
  if (envelope.kind === 'absent') return [];
  const header = text.slice(0, envelope.kind === 'present' ? envelope.headerEnd : MAX_HEADER_LENGTH);
  const blanks = LOOSE_CLOSER.exec(text);
  if (!blanks || blanks.index >= header.length) return [];

  const [, next = '', ...rest] = header.slice(blanks.index).split('\n');
  // With a true closer below, an entry of any key shows that the header goes on.
  const goesOn = envelope.kind === 'present' && /^[\w-]+:(\s|$)/.test(next);
  if (goesOn || [next, ...rest].some((line) => startsWithKeyMeant(line, fields))) return [];
  return [{ start: blanks.index, end: blanks.index + blanks[0].length, text: '' }];
}
