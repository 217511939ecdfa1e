import type { Diagnostic, DiagnosticCode } from './diagnostic.js';

export interface Finding extends Diagnostic {
  readonly severity: 'error' | 'warning';
}

/** The codes that are warnings, and so the only ones that a config can turn off. */
export const WARNING_CODES: readonly DiagnosticCode[] = [
  'misspelled-field',
  'comment-in-value',
  'lossy-number',
  'ambiguous-list',
];

export function toFinding(diagnostic: Diagnostic): Finding {
  return { severity: WARNING_CODES.includes(diagnostic.code) ? 'warning' : 'error', ...diagnostic };
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}
