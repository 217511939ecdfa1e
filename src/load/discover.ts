import { basename, join, sep } from 'node:path';
import { type Fault, fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_PATH_LENGTH } from '../core/file-limits.js';
import { type Entries, nameOf, type Reached, step, unreadable } from '../core/file-tree.js';
import { timesEntered, type Visit, Walk } from '../core/walk.js';
import { leadsNowhere, tooManyEntries } from '../trees/faults.js';
import { isMissing } from '../trees/places.js';
import { isDefinitionFile, isMarkdown, isSkillFile, type Layout, nameByPlace } from './layout.js';
import type { Settings } from './options.js';
import type { LoaderTree } from './tree.js';
import type { Work } from './work.js';

export interface Root {
  readonly path: string;
  readonly layout: Layout;
  /** Named by a manifest, so it may be one file, or the folder of one skill. */
  readonly declared?: boolean | undefined;
  /** What a manifest calls the root, if that is one file. */
  readonly name?: string | undefined;
  /** The text of a named definition that is written in the manifest at `path`. */
  readonly content?: string;
}

/** A place where a definition should be, whether or not it can be read. */
export interface Candidate {
  readonly name: string;
  /** The header's `name` does not replace it. */
  readonly isNameFixed: boolean;
  readonly path: string;
  /** How many folders lie between the root and it. */
  readonly depth: number;
  /** A file, or the text itself. */
  readonly source: Reached | string;
}

/** A folder that could not be listed, so that it may hold any name. */
export interface BlindSpot {
  readonly path: string;
  readonly fault: Fault;
}

export interface Discovery {
  /** In order of path. */
  readonly candidates: Candidate[];
  readonly blindSpots: BlindSpot[];
}

/** How many more entries may be listed. Roots that share one are limited together. */
export interface EntryBudget {
  left: number;
}

/** A chain of symlinks could make a path of any length. */
const TOO_LONG: Fault = {
  code: 'limit-exceeded',
  expected: `a path of at most ${withCommas(MAX_PATH_LENGTH)} characters below its root`,
};

export function* discover(
  tree: LoaderTree,
  root: Root,
  budget: EntryBudget,
  { fs, naming, maxFiles, depth }: Settings,
): Work<Discovery> {
  if (isMissing(root.path, fs)) return { candidates: [], blindSpots: [] };
  // The walk's paths start at the root, as in `/git/status.md`, so that they are the same on every platform.
  const top = { ...tree.resolve(root.path), path: '' };
  const pathOf = ({ path }: Reached): string => (path === '' ? root.path : join(root.path, path));

  if (root.declared && (top.kind === 'unknown' ? isMarkdown(root.path) : top.kind === 'file')) {
    const name = root.name ?? nameByPlace(root.path, basename(root.path), root.layout, naming);
    const isNameFixed = root.name !== undefined || naming === 'path';
    const source = root.content ?? top;
    return { candidates: [{ name, isNameFixed, path: root.path, depth: 0, source }], blindSpots: [] };
  }

  const candidates: Candidate[] = [];
  const blindSpots: BlindSpot[] = [];
  const add = (source: Reached, below = source.path): void => {
    const path = pathOf(source);
    const name = nameByPlace(path, below.slice(1), root.layout, naming);
    candidates.push({
      name,
      isNameFixed: naming === 'path',
      path,
      depth: below.split('/').length - 2,
      source,
    });
  };
  // Many symlinks can lead to one large folder, which should be listed only once.
  const skillFilesByFolder = new Map<string, Result<Entries>>();

  /** Adds the definition that this entry is or holds, and tells whether others may lie below it. */
  function* visitEntry(entry: Reached): Work<boolean> {
    const { path, real, kind, fault } = entry;
    if (root.layout === 'commands') {
      if (kind === 'folder' || !isMarkdown(path)) return kind !== 'file';
      if (isDefinitionFile(nameOf(path))) add(entry);
      return false;
    }
    if (kind === 'file') {
      if (root.declared && isSkillFile(nameOf(path))) add(entry);
      return false;
    }
    const found = fault
      ? fail(fault)
      : (skillFilesByFolder.get(real) ?? skillFilesAmong(yield* tree.listInSteps(real, maxFiles)));
    if (!fault) skillFilesByFolder.set(real, found);
    // A folder that cannot be listed is named and ranked as its SKILL.md would be.
    if (!found.ok) add({ ...entry, fault: found.faults[0] }, `${path}/SKILL.md`);
    else for (const file of found.value) add(step(tree, entry, ...file));
    return found.ok ? found.value.size === 0 : !leadsNowhere(entry);
  }

  const walk = new Walk(tree, top);
  for (const visit of walk) {
    yield;
    // The loaders have no use for the symlinks on the way, and a long chain of them would be copied for each entry.
    const reached = { ...visit.reached, links: [] };
    if (visit.parent && !((yield* visitEntry(reached)) && visit.level <= depth[root.layout])) continue;
    if (visit.parent && leadsNowhere(reached)) {
      add(reached);
      continue;
    }
    const fault = reached.fault ?? reasonNotToEnter(visit);
    const entries = fault ? fail(fault) : yield* tree.listInSteps(reached.real, budget.left);
    if (entries.ok) budget.left -= entries.value.size;
    else if (!fault && entries.faults[0].code === 'limit-exceeded') budget.left = -1;
    if (budget.left < 0)
      return { candidates: [], blindSpots: [{ path: root.path, fault: tooManyEntries(maxFiles) }] };
    if (entries.ok) walk.enter({ ...visit, reached }, entries.value);
    else blindSpots.push({ path: pathOf(reached), fault: entries.faults[0] });
  }
  return { candidates: sortedByPath(candidates), blindSpots: sortedByPath(blindSpots) };
}

function skillFilesAmong(entries: Result<Entries>): Result<Entries> {
  return entries.ok ? succeed(new Map([...entries.value].filter(([name]) => isSkillFile(name)))) : entries;
}

function reasonNotToEnter(visit: Visit): Fault | undefined {
  if (timesEntered(visit) > 0) return unreadable('It is a link to a folder that holds it.');
  return visit.reached.path.length > MAX_PATH_LENGTH ? TOO_LONG : undefined;
}

/** It compares UTF-16 units and takes `/` between names, so that neither the locale nor the platform matters. */
function sortedByPath<T extends { readonly path: string }>(items: T[]): T[] {
  const keyOf = ({ path }: T): string => (sep === '/' ? path : path.replaceAll(sep, '/'));
  return items.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}
