import type { Diagnostic } from './diagnostic.js';
import { bySourceOrder, type Fault, type Severity } from './fault.js';
import { locate } from './locate.js';

export interface Finding extends Diagnostic {
  readonly severity: Severity;
  /** The file's own line, with carets below it. Only `--excerpt` gives one. */
  readonly excerpt?: string;
}

export function toFindings(source: string, text: string, faults: readonly Fault[]): Finding[] {
  const inOrder = faults.toSorted(bySourceOrder);
  return locate(source, text, inOrder).map((diagnostic, index) => ({
    severity: inOrder[index]?.severity ?? 'error',
    ...diagnostic,
  }));
}

export function isError({ severity }: Pick<Fault, 'severity'>): boolean {
  return severity !== 'warning';
}
