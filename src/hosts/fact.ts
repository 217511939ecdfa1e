// A fact is one thing that a host does and that an author would not expect. Its row gives the finding, the unit test,
// the trial on the real host and the line in docs/facts.md.
import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import type { Fault } from '../core/diagnostics/fault.js';
import type { Reader, Reading } from './reader.js';
import type { Name } from './rule.js';

/**
 * What a mistake costs, which decides the level of its finding. A certain loss is an error. A loss that is not
 * certain, or that the author cannot prevent, is a warning. So is `harmless`, which only the file's own host reports.
 */
export type Effect =
  'loses-restriction' | 'loses-file' | 'may-lose-restriction' | 'may-lose-file' | 'harmless';

/** What a finding says. None of it may hold a file's text. */
export interface Words {
  readonly code: DiagnosticCode;
  readonly effect: Effect;
  /** What is wrong, as a sentence. */
  readonly message: string;
  readonly remedy: string;
  /** Completes the sentence "In HOST, …". Hosts whose rows have the same message share one finding. */
  readonly happens?: string | undefined;
  /** The program that does it, where one preset stands for several. */
  readonly program?: string | undefined;
}

/** A place at which a row applies. It may have more exact words than its row has. */
export type Match = Pick<Fault, 'at' | 'field' | 'fix' | 'suggestion' | 'outcomes'> & {
  readonly [Key in keyof Words]?: Words[Key] | undefined;
} & { readonly expected?: string | undefined };

/** Finds the places at which a row applies. It is asked only about files that parse. `places.ts` has the usual forms. */
export type When = (reading: Reading) => readonly Match[];

/** A mistake and how to find it. Several hosts can share one, each in a row of its own. */
export interface Check extends Words {
  readonly when: When;
}

interface Heading {
  readonly id: string;
  /** Its line in the docs, where the message makes sense only beside the file's own line. */
  readonly summary?: string;
}

export type Fact = Heading & Evidence & (Checked | AcrossFiles | FoundByTable);

interface Checked extends Check {
  /** The readers of the files that it is about, or a test for them. */
  readonly in: readonly Reader[] | ((reader: Reader) => boolean);
  readonly among?: undefined;
}

/** Looks across files. `all` also has the names of the files that were not asked for, and is slow to get. */
export type Among = (
  names: readonly Name[],
  all: () => readonly Name[],
) => readonly (Match & { readonly of: Name })[];

/** It is about the names that the host's files define and refer to. */
interface AcrossFiles extends Words {
  readonly among: Among;
  readonly when?: undefined;
}

/** The finding follows from the host's layout, its readers or its generated types, so the row only proves it. */
interface FoundByTable extends Pick<Words, 'code' | 'effect'> {
  /** What the host does, as a sentence for the docs. */
  readonly message: string;
  readonly when?: undefined;
  readonly among?: undefined;
}

/** The build removes each `examples: () => …`, so no bundle holds one. */
type Evidence =
  | { readonly seen: Run; readonly examples: () => Examples & { readonly trial: Trial } }
  | { readonly seen: Read; readonly examples: () => Examples };

export interface Run {
  readonly how: 'run';
  readonly version: string;
}

export interface Read {
  readonly how: 'read';
  readonly version: string;
  /** Where, such as "its docs on hooks". */
  readonly source: string;
}

/** Files by their paths. An object is saved as JSON, and text that starts with `#!` as executable. */
export type ExampleFiles = Readonly<Record<string, string | object>>;

export interface Examples {
  /** Each gets the row's finding. */
  readonly bad: ExampleFiles | readonly ExampleFiles[];
  /** The same with the remedy applied. It gets no finding at all. */
  readonly good: ExampleFiles;
}

/** How `npm run test:hosts` asks the real host about the examples. */
export interface Trial {
  /** The program in test/hosts/readers that runs the host and notes what happens. */
  readonly reader: string;
  /** What it notes for the good example, and for no bad one. */
  readonly meant: Readonly<Record<string, unknown>>;
  /** Any other key is for that program, such as a prompt. test/hosts/trials.mjs lists the common ones. */
  readonly [option: string]: unknown;
}
