import { resolve } from 'node:path';
import type { DecodeFailure, Diagnostic, NonEmpty } from '../core/diagnostics/diagnostic.js';
import { FrontmatterDecodeError, type LoggableDiagnostic } from '../core/diagnostics/error.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { refuse } from '../core/diagnostics/locate.js';
import { sizeInWords } from '../core/file-limits.js';
import { type BlindSpot, type Candidate, discover, type EntryBudget, type Root } from './discover.js';
import { type Name, toName } from './names.js';
import type { Settings } from './options.js';
import { type Format, type Outcome, Reader, type Texts } from './reader.js';
import type { LoaderTree } from './tree.js';
import type { Work } from './work.js';

export interface Definition<M> {
  readonly name: string;
  readonly path: string;
  readonly metadata: M;
  readonly body: string;
}

/** An entry of a catalog's `refused`, or of its `refusedRoots`, which has no name. */
export interface Refusal {
  readonly name?: string;
  readonly path: string;
  readonly error: FrontmatterDecodeError;
  /** The error's diagnostics without the file's text. Unlike the error's own, they survive `structuredClone`. */
  readonly diagnostics: NonEmpty<LoggableDiagnostic>;
}

export interface Catalog<M = object> {
  readonly definitions: Definition<M>[];
  /** Each holds its directory or file name, and its `name` if that can be read, so that nothing can stand in for it. */
  readonly refused: (Refusal & { readonly name: string })[];
  /** `by` is the path of the file that holds the name. */
  readonly shadowed: { readonly name: string; readonly path: string; readonly by: string }[];
  /** If this is not empty, the load is incomplete. */
  readonly refusedRoots: Refusal[];
}

/** What sets one loader apart from another. */
export interface Plan<M> extends Format<M> {
  /** Highest priority first. */
  readonly roots: readonly Root[];
  readonly tree: LoaderTree;
  readonly namePrefix: string;
}

/** A file that has been read, and the names that it claims. */
interface Claimant<M> {
  readonly candidate: Candidate;
  readonly outcome: Outcome<M>;
  /** The first is the one under which it is listed. */
  readonly names: readonly [Name, ...Name[]];
}

export function* buildCatalog<M extends object>(
  plan: Plan<M>,
  settings: Settings,
  texts?: Texts,
): Work<Catalog<M>> {
  const catalog: Catalog<M> = { definitions: [], refused: [], shadowed: [], refusedRoots: [] };
  const reader = new Reader(plan.tree, plan, settings, texts);
  const holders = new Map<string, Candidate>();
  const seenPaths = new Set<string>();
  // A stranger's manifest could otherwise multiply the limit by naming one folder in many ways.
  const forDeclaredRoots: EntryBudget = { left: settings.maxFiles };

  function* readRoot(root: Root): Work<{ claimants: Claimant<M>[]; blindSpots: BlindSpot[] }> {
    const budget = root.declared ? forDeclaredRoots : { left: settings.maxFiles };
    const { candidates, blindSpots } = yield* discover(plan.tree, root, budget, settings);
    const claimants: Claimant<M>[] = [];
    for (const candidate of candidates) {
      yield;
      // Roots can overlap, and a file does not shadow itself. But a manifest may give one file two names.
      if (root.name === undefined && seenPaths.size === seenPaths.add(resolve(candidate.path)).size) continue;
      claimants.push(toClaimant(candidate, reader.read(candidate.source)));
      if (reader.totalBytes > settings.maxTotalBytes)
        return {
          claimants: [],
          blindSpots: [{ path: root.path, fault: tooMuch(settings.maxTotalBytes) }],
        };
    }
    return { claimants, blindSpots };
  }

  function enter({ candidate, outcome, names: [{ text, key }] }: Claimant<M>): void {
    const { path } = candidate;
    const name = plan.namePrefix + text;
    const holder = holders.get(key) ?? candidate;
    if (!outcome.ok) catalog.refused.push({ name, ...refusalAt(path, diagnosticsAt(candidate, outcome)) });
    else if (holder !== candidate) catalog.shadowed.push({ name, path, by: holder.path });
    else catalog.definitions.push({ name, path, metadata: { ...outcome.metadata }, body: outcome.body });
  }

  for (const root of plan.roots) {
    const { claimants, blindSpots } = yield* readRoot(root);
    for (const { candidate, names } of claimants.toSorted(byPrecedence)) {
      yield;
      for (const { key } of names) if (!holders.has(key)) holders.set(key, candidate);
    }
    for (const claimant of claimants) {
      yield;
      enter(claimant);
    }
    for (const { path, fault } of blindSpots) {
      catalog.refusedRoots.push(refusalAt(path, refuse(path, '', [fault]).diagnostics));
    }
    // The unread part of this root could hold any name, so no lower root may supply one.
    if (blindSpots.length > 0) break;
  }
  return catalog;
}

function toClaimant<M>(candidate: Candidate, outcome: Outcome<M>): Claimant<M> {
  const declared = candidate.isNameFixed ? [] : outcome.declared;
  const first = (outcome.ok && declared[0]) || toName(candidate.name);
  return { candidate, outcome, names: [first, ...declared] };
}

/** Within a root, the shallower file wins a name, and then the refused one. */
function byPrecedence<M>(a: Claimant<M>, b: Claimant<M>): number {
  return a.candidate.depth - b.candidate.depth || Number(a.outcome.ok) - Number(b.outcome.ok);
}

function refusalAt(path: string, diagnostics: NonEmpty<Diagnostic>): Refusal {
  const error = new FrontmatterDecodeError(diagnostics);
  return { path, error, diagnostics: error.toJSON().diagnostics };
}

function diagnosticsAt(
  { path, source }: Candidate,
  { diagnostics: [first, ...rest] }: DecodeFailure,
): NonEmpty<Diagnostic> {
  const place = (diagnostic: Diagnostic): Diagnostic => {
    if (typeof source !== 'string') return { ...diagnostic, source: path };
    // The lines of an inline definition are not the lines of the manifest that holds it.
    const { line, column, endLine, endColumn, ...unplaced } = diagnostic;
    return { ...unplaced, source: path };
  };
  return [place(first), ...rest.map(place)];
}

function tooMuch(maxTotalBytes: number): Fault {
  return { code: 'limit-exceeded', expected: `at most ${sizeInWords(maxTotalBytes)} of definitions in all` };
}
