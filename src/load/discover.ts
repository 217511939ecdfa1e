import { basename, join } from 'node:path';
import { type Fault, fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_PATH_LENGTH } from '../core/file-limits.js';
import { type Entries, type Reached, step, unreadable } from '../core/file-tree.js';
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

/** Its `path` is the part below the root, such as `/git/status.md`, which is the same on every platform. */
interface Place extends Reached {
  /** The root has 0, and its entries have 1. */
  readonly level: number;
  readonly parent?: Place;
  /** It is a skill's folder that cannot be listed, and is named and ranked as its SKILL.md would be. */
  readonly isUnlistedSkill?: boolean;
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
  const top: Place = { ...tree.resolve(root.path), path: '', level: 0 };
  const pathOf = ({ path }: Place): string => (path === '' ? root.path : join(root.path, path));

  if (root.declared && (top.kind === 'unknown' ? isMarkdown(root.path) : top.kind === 'file')) {
    const name = root.name ?? nameByPlace(root.path, basename(root.path), root.layout, naming);
    const isNameFixed = root.name !== undefined || naming === 'path';
    const source = root.content ?? top;
    return { candidates: [{ name, isNameFixed, path: root.path, depth: 0, source }], blindSpots: [] };
  }

  const maxLevel = depth[root.layout];
  const folders = [top];
  const files: Place[] = [];
  const unlisted: (Place & { fault: Fault })[] = [];
  // Many symlinks can lead to one large folder, which should be listed only once.
  const skillFilesByFolder = new Map<string, Result<Entries>>();

  /** Adds the folder's SKILL.md, and tells whether it has one. */
  function* addSkill(folder: Place): Work<boolean> {
    const found = folder.fault
      ? fail(folder.fault)
      : (skillFilesByFolder.get(folder.real) ??
        skillFilesAmong(yield* tree.listInSteps(folder.real, maxFiles)));
    if (!folder.fault) skillFilesByFolder.set(folder.real, found);
    if (!found.ok) files.push({ ...folder, fault: found.faults[0], isUnlistedSkill: true });
    else for (const [name, kind] of found.value) files.push(enter(tree, folder, name, kind));
    return found.ok && found.value.size > 0;
  }

  function* addEntry(entry: Place, name: string): Work<void> {
    const isSearched = entry.level <= maxLevel;
    if (root.layout === 'skills') {
      if (entry.kind !== 'file') {
        if (!(yield* addSkill(entry)) && isSearched && !leadsNowhere(entry)) folders.push(entry);
      } else if (root.declared && isSkillFile(name)) files.push(entry);
    } else if (entry.kind !== 'folder' && isMarkdown(name)) {
      if (isDefinitionFile(name)) files.push(entry);
    } else if (entry.kind !== 'file' && isSearched) {
      (leadsNowhere(entry) ? files : folders).push(entry);
    }
  }

  for (const folder of folders) {
    const fault = folder.fault ?? reasonNotToEnter(folder);
    const entries = fault ? fail(fault) : yield* tree.listInSteps(folder.real, budget.left);
    if (entries.ok) budget.left -= entries.value.size;
    else if (!fault && entries.faults[0].code === 'limit-exceeded') budget.left = -1;
    if (budget.left < 0)
      return { candidates: [], blindSpots: [{ path: root.path, fault: tooManyEntries(maxFiles) }] };

    if (!entries.ok) unlisted.push({ ...folder, fault: entries.faults[0] });
    for (const [name, kind] of entries.ok ? entries.value : []) {
      yield;
      yield* addEntry(enter(tree, folder, name, kind), name);
    }
  }

  const candidates: Candidate[] = [];
  for (const file of files.sort(byPath)) {
    yield;
    const path = pathOf(file);
    const below = file.path.slice(1) + (file.isUnlistedSkill ? '/SKILL.md' : '');
    const name = nameByPlace(path, below, root.layout, naming);
    const depth = file.isUnlistedSkill ? file.level : file.level - 1;
    candidates.push({ name, isNameFixed: naming === 'path', path, depth, source: file });
  }
  const blindSpots = unlisted.sort(byPath).map((folder) => ({ path: pathOf(folder), fault: folder.fault }));
  return { candidates, blindSpots };
}

/** The loaders have no use for the symlinks on the way, and a long chain of them would be copied for each entry. */
function enter(tree: LoaderTree, parent: Place, name: string, kind: 'file' | 'folder' | 'link'): Place {
  return { ...step(tree, parent, name, kind), links: [], level: parent.level + 1, parent };
}

function skillFilesAmong(entries: Result<Entries>): Result<Entries> {
  return entries.ok ? succeed(new Map([...entries.value].filter(([name]) => isSkillFile(name)))) : entries;
}

function reasonNotToEnter({ path, real, parent }: Place): Fault | undefined {
  for (let above = parent; above; above = above.parent) {
    if (above.real === real) return unreadable('It is a link to a folder that holds it.');
  }
  return path.length > MAX_PATH_LENGTH ? TOO_LONG : undefined;
}

/** Compares UTF-16 units, so that the locale does not matter. */
function byPath(a: Place, b: Place): number {
  return a.path < b.path ? -1 : 1;
}
