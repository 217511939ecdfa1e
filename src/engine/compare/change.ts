// What a comparison of two trees finds. Each change is a code and its arguments, which src/report masks and words.
import type { Difference, Edit, Effect } from '../../authority/difference.js';
import type { GateCode } from '../../core/diagnostics/diagnostic.js';
import type { Fault, Severity, Span } from '../../core/diagnostics/fault.js';
import type { Host, Kind } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import type { Reason } from './code-map.js';

/** What happens to a file, or to one of its entries, as a whole. */
export type Event =
  /** It is new, or new to a host, or a host stops refusing it. `abilities` is all that it may then do. */
  | { readonly code: 'added' | 'loaded' | 'repaired'; readonly abilities: readonly Difference[] }
  | { readonly code: 'removed' | 'refused' | 'obstacle-removed' | 'misread' | 'unparsed' }
  | { readonly code: 'moved'; readonly from: string; readonly to: string }
  | { readonly code: 'uprooted' }
  | { readonly code: 'built-in-replaced' | 'built-in-returns'; readonly name: string }
  | {
      readonly code: 'name-taken' | 'name-passed-on' | 'reference-broken';
      readonly name: string;
      /** The path of the other file that has, or had, the name. */
      readonly other: string;
    }
  | {
      readonly code: 'code';
      readonly edit: Edit | 'made-executable' | 'made-plain';
      readonly reason: Reason;
    }
  | { readonly code: 'link' | 'too-many-paths' | 'filtered' | 'workflow' | 'carried-along' | 'edited-twice' }
  | { readonly code: 'attributes'; readonly lines: readonly string[] }
  | { readonly code: 'clash'; readonly other: string }
  | { readonly code: 'config'; readonly edit: Edit }
  | { readonly code: 'limit'; readonly of: Limit; readonly most: number };

export type Limit =
  | 'paths-in-commit'
  | 'paths-in-folder'
  | 'changed-paths'
  | 'compared-files'
  | 'unread-files'
  | 'bytes'
  | 'changes';

/** What a change is about, if a host reads it. */
export interface Subject {
  readonly kind: Kind | undefined;
  /** The name of the entry, if it is one of several in a file. */
  readonly entry: string | undefined;
  readonly isNew?: boolean;
}

interface Judgement {
  readonly effect: Effect;
  /** The rule that it falls under. A change that only narrows has none. */
  readonly rule: GateCode | 'limit-exceeded' | undefined;
  readonly subject?: Subject;
  readonly field?: string | undefined;
  readonly at?: Span | undefined;
  /** The hosts that it is true of. */
  readonly hosts: readonly Host[];
}

export type Change = (Difference | Event) & Judgement;

export interface ChangedFile {
  readonly path: string;
  /** Those of its later version, if it is compared by its meaning. */
  readonly readings: readonly Reading[];
  /** The errors that the change brings. */
  readonly errors: readonly Fault[];
  /** An error blocks, and a warning asks for review. A change without a severity passes. */
  readonly changes: readonly (Change & { readonly severity: Severity | undefined })[];
}

/** A file that is for review as a whole, whichever host reads it. */
export function forReview(
  path: string,
  event: Event,
  rule: Change['rule'] = 'not-judged',
  severity: Severity = 'warning',
): ChangedFile {
  const change = { ...event, effect: 'changes', rule, severity, hosts: [] } as const;
  return { path, readings: [], errors: [], changes: [change] };
}

export function pastLimit(of: Limit, most: number): ChangedFile {
  return forReview('/', { code: 'limit', of, most }, 'limit-exceeded');
}
