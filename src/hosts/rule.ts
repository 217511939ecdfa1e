// The shape of a rule. It is here, and not in src/rules, because a host's facts use its parts too.
import type { FieldTable } from '../core/decoders/struct.js';
import type { Fault, Severity, Span, TextEdit } from '../core/diagnostics/fault.js';
import type { OneOf } from '../core/one-of.js';
import type { Among, Examples, When } from './fact.js';
import type { Role } from './host.js';

export type Level = Severity | 'off';

/** One code of findings. What holds for every host it finds itself, in the way that a fact does. */
export type Rule = Code & OneOf<OfFile | AcrossFiles | FoundElsewhere>;

interface OfFile extends Proved {
  readonly when: When;
}

interface AcrossFiles extends Proved {
  readonly among: Among;
}

interface Proved {
  /** They are for Claude Code, unless they name another preset. */
  examples(): Examples & { readonly preset?: string };
}

/** The decoder, the hosts' facts or the gate report it. */
type FoundElsewhere = Record<never, never>;

interface Code {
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
