import type { DiagnosticCode, NonEmpty } from './diagnostic.js';

/** Offsets into the file's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const FILE_START: Span = { start: 0, end: 0 };

/** Puts `text` in place of the span. */
export interface TextEdit extends Span {
  readonly text: string;
}

export type Severity = 'error' | 'warning';

/** A diagnostic before its line and column are worked out, which only a failure pays for. */
export interface Fault {
  readonly code: DiagnosticCode;
  /** Without one, it is an error. */
  readonly severity?: Severity;
  /** Absent when the fault is not in the text, as with a file that cannot be read. */
  readonly at?: Span | undefined;
  readonly field?: string | undefined;
  readonly expected: string;
  readonly hint?: string | undefined;
  /** Edits that `--fix` may make. They never touch authority. */
  readonly fix?: readonly TextEdit[] | undefined;
  /** Edits for a person to accept, in the editor. */
  readonly suggestion?: { readonly title: string; readonly edits: readonly TextEdit[] } | undefined;
}

/** A fault without its code, which the rule that reports it supplies. */
export type Remark = Omit<Fault, 'code' | 'severity'>;

export interface Failed {
  readonly ok: false;
  readonly faults: NonEmpty<Fault>;
}

export type Result<T> = { readonly ok: true; readonly value: T } | Failed;

export function succeed<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function fail(fault: Fault): Failed {
  return { ok: false, faults: [fault] };
}

export function faultsOf(result: Result<unknown>): readonly Fault[] {
  return result.ok ? [] : result.faults;
}

export function bySourceOrder(a: Fault, b: Fault): number {
  return (a.at?.start ?? 0) - (b.at?.start ?? 0);
}
