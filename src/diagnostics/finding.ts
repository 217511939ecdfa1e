import type { Diagnostic, DiagnosticCode } from './diagnostic.js';
import type { Fault } from './fault.js';
import { locate } from './locate.js';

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

export function toFindings(source: string, text: string, faults: readonly Fault[]): Finding[] {
  return locate(source, text, faults).map((diagnostic) => ({
    severity: WARNING_CODES.includes(diagnostic.code) ? 'warning' : 'error',
    ...diagnostic,
  }));
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}
