/** The file cannot be taken apart. One of these ends the decoding, so no field is validated. */
export type StructureCode =
  | 'invalid-encoding'
  | 'unterminated'
  | 'limit-exceeded'
  | 'yaml-syntax'
  | 'alias-or-merge-forbidden'
  | 'unsupported-yaml'
  | 'duplicate-key'
  | 'root-type';

export type FieldCode = 'invalid-type' | 'invalid-value' | 'missing-field' | 'unknown-field';

/** These come only from the rows of a host's table of facts. */
export type FactCode =
  | 'host-misreads'
  | 'invalid-settings'
  | 'invalid-manifest'
  | 'invalid-hook'
  | 'unknown-name'
  | 'validator-rejects';

/** Each of these has a rule that holds for every host. */
type RuleCode =
  | 'ambiguous-list'
  | 'broad-grant'
  | 'broken-hook'
  | 'comment-in-value'
  | 'denies-nothing'
  | 'duplicate-name'
  | 'ignored-field'
  | 'ineffective-rule'
  | 'key-in-text'
  | 'lossy-number'
  | 'malformed-delimiter'
  | 'misspelled-field'
  | 'name-mismatch'
  | 'no-header'
  | 'not-loaded'
  | 'unknown-model'
  | 'unknown-tool'
  | 'unreachable';

export type FileCode = 'unreadable' | 'outside-root' | 'invalid-config';

export type GateCode =
  | 'authority-widened'
  | `definition-${'added' | 'removed' | 'repaired'}`
  | 'model-changed'
  | 'not-judged'
  | 'policy-changed';

/** Later releases may add codes. */
export type DiagnosticCode = StructureCode | FieldCode | FactCode | RuleCode | FileCode | GateCode;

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
