/** Later releases may add codes. */
export type DiagnosticCode =
  // The envelope and the header's structure
  | 'invalid-encoding'
  | 'unterminated'
  | 'limit-exceeded'
  | 'yaml-syntax'
  | 'alias-or-merge-forbidden'
  | 'unsupported-yaml'
  | 'duplicate-key'
  | 'root-type'
  // Fields
  | 'invalid-type'
  | 'invalid-value'
  | 'missing-field'
  // What decodes, but is not what the author meant
  | 'malformed-delimiter'
  | 'misspelled-field'
  | 'comment-in-value'
  | 'lossy-number'
  | 'ambiguous-list'
  | 'name-mismatch'
  | 'unknown-field'
  // What decodes, but does not do in its host what it says
  | 'host-misreads'
  | 'denies-nothing'
  | 'invalid-hook'
  | 'unknown-tool'
  | 'ineffective-rule'
  | 'ignored-field'
  | 'unknown-model'
  | 'unreachable'
  | 'no-header'
  | 'not-loaded'
  | 'duplicate-name'
  | 'broad-grant'
  // Files
  | 'unreadable'
  | 'outside-root'
  | 'invalid-manifest'
  | 'invalid-config'
  // The merge gate
  | 'authority-widened'
  | 'definition-added'
  | 'definition-removed'
  | 'definition-repaired'
  | 'not-judged'
  | 'policy-changed';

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
  /** A dotted path of keys that the profile owns. Never other text from the file. */
  readonly field?: string;
  /** What should have stood there. Never text from the file. */
  readonly expected: string;
  /** The likely cause, and how to mend it. Never text from the file. */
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
