import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { unicodeEscape } from '../core/diagnostics/format.js';
import type { ProtocolProfile } from '../hosts/suites.js';
import { isObject, type JsonObject } from './json.js';

export interface Input {
  readonly profile: ProtocolProfile;
  readonly content: string;
}

export interface Request extends Input {
  readonly id: string;
}

export interface ReportedDiagnostic {
  readonly code: Diagnostic['code'];
  readonly field?: Diagnostic['field'];
  readonly line?: Diagnostic['line'];
  readonly column?: Diagnostic['column'];
}

export interface Acceptance {
  readonly ok: true;
  readonly metadata: object;
  readonly body: string;
}

/** The part of a result on which implementations must agree. */
export type Outcome =
  Acceptance | { readonly ok: false; readonly diagnostics: readonly ReportedDiagnostic[] };

/** What another implementation said. Only the verdict is known to have the right type. */
export type Reply = JsonObject & { readonly ok: boolean };

/** Writes only ASCII, so that a reader's locale cannot garble the line, and a U+2028 cannot split it. */
export function formatMessage(message: object | string): string {
  return JSON.stringify(message).replace(/[^ -~]/g, unicodeEscape);
}

export function parseMessage(line: string): JsonObject | undefined {
  try {
    const message: unknown = JSON.parse(line);
    return isObject(message) ? message : undefined;
  } catch {
    return undefined;
  }
}
