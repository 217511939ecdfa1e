import type { Diagnostic } from './diagnostic.js';

// Controls, line separators, bidirectional marks, the invisible tags that can spell out hidden text, and (under the u flag) lone surrogates.
const UNPRINTABLE =
  /[\0-\x1F\x7F-\x9F\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069\uD800-\uDFFF\u{E0000}-\u{E007F}]/gu;

/** Escapes are cached, because a file can hold millions of the same few characters. */
const escapes: string[] = [];

/** `\u001b` for ESC: an escape that people, JSON and YAML all read. */
export function unicodeEscape(unit: string): string {
  if (unit.length > 1) return unit.replace(/./gs, unicodeEscape);
  const code = unit.charCodeAt(0);
  escapes[code] ??= `\\u${code.toString(16).padStart(4, '0')}`;
  return escapes[code];
}

/** Escapes whatever could move a cursor, break a line or reorder text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, unicodeEscape);
}

export function formatPlace({ source, line, column }: Diagnostic): string {
  return printable([source, line, column].filter((part) => part !== undefined).join(':'));
}

/** One line that is safe to log: `source:line:column [code] field: expected …`, then the hint. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { code, field, expected, hint } = diagnostic;
  const cause = `${field === undefined ? '' : `${field}: `}expected ${expected}`;
  return `${formatPlace(diagnostic)} [${code}] ${printable(hint === undefined ? cause : `${cause}. ${hint}`)}`;
}
