import type { Diagnostic } from './diagnostic.js';
import type { Fault, Severity } from './fault.js';

export interface Finding extends Diagnostic {
  readonly severity: Severity;
  /** What is wrong, or what the host will do. */
  readonly message: string;
  /** How to fix it. */
  readonly remedy: string;
  /** The presets of the hosts that it is true of. It is empty if the file is checked for no particular host. */
  readonly hosts: readonly string[];
  /** The file's own line, with carets below it. Only `--excerpt` gives one. */
  readonly excerpt?: string;
}

export function isError({ severity }: Pick<Fault, 'severity'>): boolean {
  return severity !== 'warning';
}
