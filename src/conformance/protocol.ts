import type { DecodeResult } from '../decode.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { unicodeEscape } from '../diagnostics/format.js';
import type { ProfileName } from '../hosts/profiles.js';

export interface Request {
  readonly id: string;
  readonly profile: ProfileName;
  readonly content: string;
}

export interface ReportedDiagnostic {
  readonly code: Diagnostic['code'];
  readonly field?: Diagnostic['field'];
  readonly line?: Diagnostic['line'];
  readonly column?: Diagnostic['column'];
}

/** The part of a result on which implementations must agree. */
export type Outcome =
  | { readonly ok: true; readonly metadata: object; readonly body: string }
  | { readonly ok: false; readonly diagnostics: readonly ReportedDiagnostic[] };

export type JsonObject = Readonly<Record<string, unknown>>;

/** What another implementation said. Only the verdict is known to have the right type. */
export type Reply = JsonObject & { readonly ok: boolean };

export function toOutcome(result: DecodeResult<object>): Outcome {
  if (result.ok) return { ok: true, metadata: result.metadata, body: result.body };
  const diagnostics = result.diagnostics.map(({ code, field, line, column }) => ({
    code,
    field,
    line,
    column,
  }));
  return { ok: false, diagnostics };
}

/** In ASCII alone, so that no reader's locale can garble it, nor its idea of a line ending split it. */
export function formatMessage(message: object): string {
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

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
