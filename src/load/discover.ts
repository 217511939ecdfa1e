import type { Dirent } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { NonEmpty } from '../diagnostics/diagnostic.js';
import { type Fault, type Result, succeed } from '../diagnostics/fault.js';
import { unreadable } from '../workspace/faults.js';
import { entryPath, isMissing, type Places, resolveTarget, type Target } from '../workspace/places.js';
import { fallbackName, isDefinitionFile, isMarkdown, isSkillFile, type Layout } from './layout.js';
import { list, listSkillFiles, tooManyEntries } from './listing.js';
import { pace } from './pace.js';

export interface Root {
  readonly path: string;
  readonly layout: Layout;
  /** Named by a manifest, so it may be one file, or the folder of one skill. */
  readonly declared?: boolean;
}

/** A place where a definition stands, whether or not it can be read. */
export interface Candidate {
  readonly name: string;
  readonly path: string;
  readonly target: Result<Target>;
}

export interface Discovery {
  /** In order of path. */
  readonly candidates: Candidate[];
  /** Folders whose names are unknown. */
  readonly blindSpots: { readonly path: string; readonly faults: NonEmpty<Fault> }[];
}

interface Folder {
  readonly path: string;
  readonly real: string;
}

/** How many more entries may be listed. Roots that share one are limited together. */
export interface Allowance {
  readonly limit: number;
  left: number;
}

export async function discover(root: Root, places: Places, allowance: Allowance): Promise<Discovery> {
  const found: Discovery = { candidates: [], blindSpots: [] };
  // Many links can lead to one large folder.
  const skillFilesByFolder = new Map<string, Result<Dirent[]>>();

  function addFile(path: string, target: Result<Target>): void {
    found.candidates.push({
      name: fallbackName(resolve(path), root.layout),
      path,
      target: places.confine(target),
    });
  }

  /** Lists a folder whose entries count towards the root's limit. */
  async function entriesOf({ path, real }: Folder): Promise<Dirent[]> {
    const entries = await list(real, allowance.left);
    if (!entries.ok) found.blindSpots.push({ path, faults: entries.faults });
    allowance.left -= entries.ok ? entries.value.length : 0;
    return entries.ok && allowance.left >= 0 ? entries.value : [];
  }

  async function walkSkills(folder: Folder): Promise<void> {
    for (const entry of await entriesOf(folder)) {
      await pace();
      const path = join(folder.path, entry.name);
      const target = targetOf(folder, entry);
      if (!target.ok || target.value.isFolder) await addSkill(entry.name, path, places.confine(target));
      else if (root.declared && isSkillFile(entry.name)) addFile(path, target);
    }
  }

  async function addSkill(name: string, path: string, target: Result<Target>): Promise<void> {
    const refuse = (failure: Result<never>): void =>
      void found.candidates.push({ name, path, target: failure });
    if (!target.ok) return refuse(target);
    const { real } = target.value;
    const files = skillFilesByFolder.get(real) ?? (await listSkillFiles(real, allowance.limit));
    skillFilesByFolder.set(real, files);
    if (!files.ok) return refuse(files);
    for (const entry of files.value) addFile(join(path, entry.name), targetOf({ path, real }, entry));
  }

  async function walkCommands(folder: Folder, ancestors: readonly string[]): Promise<void> {
    for (const entry of await entriesOf(folder)) {
      await pace();
      const path = join(folder.path, entry.name);
      const target = targetOf(folder, entry);
      // A link that leads nowhere may have led to a folder, unless it is named as a definition.
      const mayBeFolder = target.ok ? target.value.isFolder : !isMarkdown(entry.name);
      if (mayBeFolder) await descend(path, places.confine(target), [...ancestors, folder.real]);
      else if (isDefinitionFile(entry.name)) addFile(path, target);
      if (allowance.left < 0) return;
    }
  }

  async function descend(path: string, target: Result<Target>, ancestors: readonly string[]): Promise<void> {
    if (!target.ok) {
      found.blindSpots.push({ path, faults: target.faults });
    } else if (ancestors.includes(target.value.real)) {
      found.blindSpots.push({ path, faults: [unreadable('It is a link to a folder that holds it.')] });
    } else {
      const folder = { path, real: target.value.real };
      await (root.layout === 'skills' ? walkSkills(folder) : walkCommands(folder, ancestors));
    }
  }

  if (isMissing(root.path)) return found;
  const target = resolveTarget(root.path);
  if (root.declared && target.ok && !target.value.isFolder) addFile(root.path, target);
  else await descend(root.path, places.confine(target), []);

  if (allowance.left < 0)
    return { candidates: [], blindSpots: [{ path: root.path, faults: [tooManyEntries(allowance.limit)] }] };
  return { candidates: sortedByPath(found.candidates), blindSpots: sortedByPath(found.blindSpots) };
}

function targetOf(folder: Folder, entry: Dirent): Result<Target> {
  const real = entryPath(folder.real, entry.name);
  return entry.isSymbolicLink() ? resolveTarget(real) : succeed({ real, isFolder: entry.isDirectory() });
}

/** By UTF-16 unit with `/` as the separator, so that neither the locale nor the platform matters. */
function sortedByPath<T extends { readonly path: string }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, key: item.path.replaceAll(sep, '/') }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}
