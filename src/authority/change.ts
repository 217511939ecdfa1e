import type { Span } from '../core/diagnostics/fault.js';
import type { CapabilityKind } from './capability.js';
import type { Sentence } from './sentence.js';

/** One way in which what a file may do differs between two of its versions. */
export interface Change {
  /** Absent if the change is to the body, or to the file as a whole. */
  readonly field?: string;
  /** Only `narrows` is proved to add nothing, so treat `changes` as you do `widens`. */
  readonly effect: 'widens' | 'narrows' | 'changes';
  /** A sentence in our own words, with no text from the file. */
  readonly summary: string;
  /** The items that a list gains and loses. */
  readonly added?: readonly string[];
  readonly removed?: readonly string[];
  /** Any other value, where there is one. */
  readonly before?: unknown;
  readonly after?: unknown;
}

/** A change as the comparison finds it, before it is worded for one kind of report. */
export interface Difference {
  readonly kind: CapabilityKind;
  readonly effect: Change['effect'];
  readonly sentence: Sentence;
  readonly field?: string | undefined;
  /** In the later version. */
  readonly at?: Span | undefined;
  readonly added?: readonly string[] | undefined;
  readonly removed?: readonly string[] | undefined;
  readonly before?: unknown;
  readonly after?: unknown;
}
