import type { RULES } from '../../rules/registry.js';

/** The code of a rule. Later releases may add codes. */
export type DiagnosticCode = keyof typeof RULES;

export interface Diagnostic {
  readonly code: DiagnosticCode;
  /** The label that the caller gave the content. */
  readonly source: string;
  /** In the file, from 1. */
  readonly line?: number;
  /** From 1, in UTF-16 units. A byte order mark is not counted. */
  readonly column?: number;
  readonly endLine?: number;
  /** The column just past the offending text. */
  readonly endColumn?: number;
  /** A dotted path of the profile's keys. Never other text from the file. */
  readonly field?: string;
  /** What should have stood there. Never text from the file. */
  readonly expected: string;
  /** The likely cause, and how to fix it. Never text from the file. */
  readonly hint?: string;
  /** Up to 80 characters of the offending text. Untrusted: no message prints it. */
  readonly received?: string;
}

export type NonEmpty<T> = readonly [T, ...T[]];

export interface DecodeFailure {
  readonly ok: false;
  readonly diagnostics: NonEmpty<Diagnostic>;
}

export function isNonEmpty<T>(items: readonly T[]): items is NonEmpty<T> {
  return items.length > 0;
}
