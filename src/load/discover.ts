import { basename, join, sep } from 'node:path';
import type { NonEmpty } from '../core/diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { unreadable } from '../engine/tree.js';
import { type AllowedFolders, entryPath, isMissing, resolveTarget, type Target } from '../trees/places.js';
import { isDefinitionFile, isMarkdown, isSkillFile, type Layout, nameByPlace } from './layout.js';
import { type Entry, list, listSkillFiles, tooManyEntries } from './listing.js';
import type { Settings } from './options.js';
import type { Work } from './work.js';

export interface Root {
  readonly path: string;
  readonly layout: Layout;
  /** Named by a manifest, so it may be one file, or the folder of one skill. */
  readonly declared?: boolean | undefined;
  /** What a manifest calls the root, if that is one file. */
  readonly name?: string | undefined;
  /** The text of a named definition that stands in the manifest at `path`. */
  readonly content?: string;
}

/** A place where a definition stands, whether or not it can be read. */
export interface Candidate {
  readonly name: string;
  /** The header's `name` does not replace it. */
  readonly isNameFixed: boolean;
  readonly path: string;
  /** How many folders lie between the root and it. */
  readonly depth: number;
  /** A file, or the text itself. */
  readonly source: Result<Target> | string;
}

/** A folder whose names are unknown. */
export interface BlindSpot {
  readonly path: string;
  readonly faults: NonEmpty<Fault>;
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

interface Folder {
  readonly path: string;
  readonly real: string;
  /** Its path below the root, with a `/` after each name. */
  readonly below: string;
  readonly depth: number;
  readonly parent: Folder | undefined;
}

/** No system opens a path much longer, but a chain of links could make one of any length. */
const MAX_PATH_LENGTH = 4096;

const TOO_LONG: Fault = {
  code: 'limit-exceeded',
  expected: `a path of at most ${withCommas(MAX_PATH_LENGTH)} characters below its root`,
};

export function* discover(
  root: Root,
  allowed: AllowedFolders,
  budget: EntryBudget,
  settings: Settings,
): Work<Discovery> {
  const { fs, naming, maxFiles } = settings;
  const candidates: Candidate[] = [];
  const blindSpots: BlindSpot[] = [];
  /** Grows while it is walked. */
  const folders: Folder[] = [];
  // Many links can lead to one large folder.
  const skillFilesByFolder = new Map<string, Result<Entry[]>>();

  function targetOf(folder: string, { name, isFolder, isLink }: Entry): Result<Target> {
    const real = entryPath(folder, name);
    return isLink ? resolveTarget(real, fs) : succeed({ real, isFolder });
  }

  function addFile(path: string, below: string, depth: number, target: Result<Target>): void {
    const name = nameByPlace(path, below, root.layout, naming);
    candidates.push({ name, isNameFixed: naming === 'path', path, depth, source: allowed.confine(target) });
  }

  function addFolder(path: string, below: string, parent: Folder | undefined, found: Result<Target>): void {
    const target = allowed.confine(found);
    if (!target.ok) {
      blindSpots.push({ path, faults: target.faults });
    } else if (isOnTheWay(target.value.real, parent)) {
      blindSpots.push({ path, faults: [unreadable('It is a link to a folder that holds it.')] });
    } else if (below.length > MAX_PATH_LENGTH) {
      blindSpots.push({ path, faults: [TOO_LONG] });
    } else {
      folders.push({ path, real: target.value.real, below, depth: parent ? parent.depth + 1 : 0, parent });
    }
  }

  function* addSkill(name: string, path: string, target: Result<Target>): Work<void> {
    const refuse = (source: Result<never>): void =>
      void candidates.push({ name, isNameFixed: true, path, depth: 1, source });
    if (!target.ok) return refuse(target);
    const { real } = target.value;
    const files = skillFilesByFolder.get(real) ?? (yield* listSkillFiles(real, maxFiles, fs));
    skillFilesByFolder.set(real, files);
    if (!files.ok) return refuse(files);
    for (const file of files.value)
      addFile(join(path, file.name), `${name}/${file.name}`, 1, targetOf(real, file));
  }

  function* addEntry(folder: Folder, entry: Entry): Work<void> {
    const path = join(folder.path, entry.name);
    const below = folder.below + entry.name;
    const target = targetOf(folder.real, entry);
    if (root.layout === 'skills') {
      if (!target.ok || target.value.isFolder) yield* addSkill(entry.name, path, allowed.confine(target));
      else if (root.declared && isSkillFile(entry.name)) addFile(path, below, folder.depth, target);
      return;
    }
    if (mayBeFolder(target, entry.name)) {
      if (folder.depth < settings.depth) addFolder(path, `${below}/`, folder, target);
    } else if (isDefinitionFile(entry.name)) {
      addFile(path, below, folder.depth, target);
    }
  }

  function addRoot({ path, name, declared, content }: Root): void {
    if (isMissing(path, fs)) return;
    const target = resolveTarget(path, fs);
    if (!declared || mayBeFolder(target, path)) {
      addFolder(path, '', undefined, target);
    } else if (name === undefined) {
      addFile(path, basename(path), 0, target);
    } else {
      candidates.push({
        name,
        isNameFixed: true,
        path,
        depth: 0,
        source: content ?? allowed.confine(target),
      });
    }
  }

  addRoot(root);
  for (const folder of folders) {
    const entries = yield* list(folder.real, budget.left, fs);
    if (!entries.ok) {
      blindSpots.push({ path: folder.path, faults: entries.faults });
      continue;
    }
    budget.left -= entries.value.length;
    if (budget.left < 0)
      return { candidates: [], blindSpots: [{ path: root.path, faults: [tooManyEntries(maxFiles)] }] };
    for (const entry of entries.value) {
      yield;
      yield* addEntry(folder, entry);
    }
  }
  return { candidates: sortedByPath(candidates), blindSpots: sortedByPath(blindSpots) };
}

/** A link that leads nowhere may have led to a folder, unless it is named as a definition. */
function mayBeFolder(target: Result<Target>, name: string): boolean {
  return target.ok ? target.value.isFolder : !isMarkdown(name);
}

/** Whether the walk came to `folder` through `real`. */
function isOnTheWay(real: string, folder: Folder | undefined): boolean {
  return folder !== undefined && (folder.real === real || isOnTheWay(real, folder.parent));
}

/** By UTF-16 unit with `/` as the separator, so that neither the locale nor the platform matters. */
function sortedByPath<T extends { readonly path: string }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, key: item.path.replaceAll(sep, '/') }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}
