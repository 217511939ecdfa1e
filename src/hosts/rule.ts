// The shape of a rule. It is here, and not in src/rules, because a host's folder defines rules too.
import type { FieldTable } from '../core/decoders/struct.js';
import type { Fault, Problem, Severity, Span, TextEdit } from '../core/diagnostics/fault.js';
import type { Role } from './host.js';
import type { Reading } from './reader.js';

export type Level = Severity | 'off';

/** One kind of finding. A rule with neither `check` nor `checkNames` describes what the decoder or a host's reader finds. */
export interface Rule {
  /** A warning becomes an error where a restriction or a file is lost. */
  readonly level: Level;
  /** One line, without a full stop. */
  readonly summary: string;
  /** A paragraph of Markdown: what happens in the host, and how to fix it. */
  readonly help: string;
  /** What should have stood there, for a problem that does not say. */
  readonly expected?: string;
  /** Words a fault of the decoder, which has only `expected`, as a sentence. */
  readonly message?: (fault: Fault) => string;
  /** How to fix a fault that has no hint of its own. */
  readonly remedy?: string;
  /** The hint of such a fault gives the cause, so `message` uses it and `remedy` always applies. */
  readonly hintIsCause?: boolean;
  /** It is about the text itself, so it holds whichever host reads the file. */
  readonly isHostIndependent?: boolean;
  /** The codes that only repeat this one, and are dropped from a file that has it. */
  readonly supersedes?: readonly string[];
  readonly check?: (reading: Reading) => readonly Problem[];
  /** Looks across files. `all` also has the names of the files that were not asked for, and is slow to get. */
  readonly checkNames?: (
    names: readonly Name[],
    all: () => readonly Name[],
  ) => readonly (Problem & { readonly of: Name })[];
  /** The edits for a fault that brings none of its own. */
  readonly fix?: (file: Unfixed, fault: Fault) => readonly TextEdit[];
}

/** A name that a file defines, or one that it refers to. It is all that is kept of a file for the rules across files. */
export interface Name {
  readonly text: string;
  readonly kind: 'skill' | 'agent' | 'prompt' | 'instructions' | 'plugin';
  /** The file, as reports give its path. */
  readonly source: string;
  readonly role: Role;
  readonly at: Span;
  /** The key that refers to it. Absent where the name is defined. */
  readonly referredBy?: string;
  /** An agent that is defined with fewer than all tools, or a skill that the model may not invoke. */
  readonly isRestricted?: boolean;
}

/** A file whose header may not even parse. */
export interface Unfixed {
  readonly text: string;
  readonly fields: FieldTable;
}
