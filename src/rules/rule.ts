import type { FieldTable } from '../core/decoders/struct.js';
import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import type { Fault, Remark, Severity, Span, TextEdit } from '../core/diagnostics/fault.js';
import type { Inspection } from '../hosts/host.js';

export type Level = Severity | 'off';

/** One kind of finding. What it finds comes from `file`, from `project`, from a host's table, or from the decoder. */
export interface Rule {
  readonly code: DiagnosticCode;
  readonly level: Level;
  /** One line, without a full stop. */
  readonly summary: string;
  /** A paragraph of Markdown: what happens in the host, and how to mend it. */
  readonly help: string;
  /** Codes that only repeat this one, and are dropped from a file that has it. */
  readonly supersedes?: readonly DiagnosticCode[];
  readonly file?: Inspection;
  readonly project?: (all: readonly Loaded[]) => readonly (Remark & { readonly source: string })[];
  /** The edits for a fault that brings none of its own. */
  readonly fix?: (file: Unfixed, fault: Fault) => readonly TextEdit[];
}

/** What is kept of a definition for the rules across files. */
export interface Loaded {
  readonly source: string;
  readonly scope: string;
  readonly name: string;
  /** Where the name is written, or else the start of the file. */
  readonly at: Span;
}

/** A file that may not even be structurally sound. */
export interface Unfixed {
  readonly text: string;
  readonly fields: FieldTable;
}
