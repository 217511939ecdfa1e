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

/** What one host does about a fault. `happens` completes the sentence "In Codex, …". */
export interface Outcome {
  readonly host: string;
  readonly happens: string;
}

/** A diagnostic with offsets. Its line and column are worked out only when it is reported. */
export interface Fault {
  readonly code: DiagnosticCode;
  /** Absent when the fault is not in the text, as with a file that cannot be read. */
  readonly at?: Span | undefined;
  readonly field?: string | undefined;
  readonly expected: string;
  /** What is wrong, as a sentence. Without it, the code's rule words `expected` as one. */
  readonly message?: string | undefined;
  /** How to fix it. */
  readonly hint?: string | undefined;
  readonly outcomes?: readonly Outcome[] | undefined;
  /** What the host loses by it. That makes it an error, unless `severity` says otherwise. */
  readonly loses?: 'restriction' | 'file' | undefined;
  /** A loss is only a warning if it is not certain, or if the author can do nothing about it. */
  readonly severity?: Severity | undefined;
  /** The presets of the hosts that it is true of. */
  readonly hosts?: readonly string[] | undefined;
  /** Edits that `--fix` may make. They never touch authority. */
  readonly fix?: readonly TextEdit[] | undefined;
  /** Edits for a person to accept, in the editor. */
  readonly suggestion?: { readonly title: string; readonly edits: readonly TextEdit[] } | undefined;
}

/** A fault as a rule reports it. The rule supplies the code, and `expected` unless the problem is more exact. */
export type Problem = Omit<Fault, 'code' | 'expected'> & { readonly expected?: string };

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
