// A tree that never changes and whose entries are known by their content: a git commit, or a folder that `diff` has read.

import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import type { Content } from '../core/diagnostics/text.js';
import { MAX_PATH_LENGTH } from '../core/file-limits.js';
import {
  childPath,
  contentOf,
  type Entries,
  nameOf,
  parentPath,
  pathBelow,
  type Reached,
  textIn,
  unreadable,
  type VersionedTree,
} from '../core/file-tree.js';
import { mayMatchGitPattern } from '../core/wildcards.js';

export const MAX_PATHS = 500_000;

const MAX_LINKS_IN_A_PATH = 64;
const MAX_IGNORE_FILE_BYTES = 64 * 1024;

const NOWHERE = unreadable('It lies in a submodule, outside the files that are compared, or nowhere.');

export interface Leaf {
  /** `opaque` is a submodule, or anything else whose content cannot be seen. */
  readonly kind: 'file' | 'executable' | 'link' | 'opaque';
  readonly id: string;
}

export interface Folder {
  readonly kind: 'folder';
  /** Absent for a folder that was put together, and so has no ID of git's. */
  readonly id?: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

export type Entry = Leaf | Folder;

/** Holds the content of each file, and the target of each symlink, by its ID. */
export interface Store {
  read(id: string, maxBytes: number): Result<Content>;
  /** Says which will be read next, roughly in this order. */
  announce?(ids: Iterable<string>): void;
}

export function versionOf(entry: Entry | undefined): string | undefined {
  return entry?.id === undefined ? undefined : `${entry.kind} ${entry.id}`;
}

export class Snapshot implements VersionedTree {
  readonly #top: Folder;
  readonly #store: Store;

  constructor(top: Folder, store: Store) {
    this.#top = top;
    this.#store = store;
  }

  /** Resolves one name at a time, as a kernel does. */
  resolve(path: string): Reached {
    const names = path.split('/');
    const links: string[] = [];
    let real = '/';
    let current: Entry | undefined = this.#top;
    const unknown = (): Reached => ({ path, real: links[0] ?? path, kind: 'unknown', links, fault: NOWHERE });

    for (let name = names.shift(); name !== undefined; name = names.shift()) {
      if (name === '' || name === '.') continue;
      if (current?.kind !== 'folder' || (name === '..' && real === '/')) return unknown();
      const next = name === '..' ? parentPath(real) : childPath(real, name);
      const entry: Entry | undefined = name === '..' ? this.entryAt(next) : current.entries.get(name);
      if (!entry) return unknown();
      if (entry.kind !== 'link' && entry.kind !== 'opaque') {
        [real, current] = [next, entry];
        continue;
      }
      const target = entry.kind === 'link' ? textIn(this.#store.read(entry.id, MAX_PATH_LENGTH)) : undefined;
      if (links.push(next) > MAX_LINKS_IN_A_PATH || !target || target.startsWith('/')) return unknown();
      names.unshift(...target.split('/'));
    }
    return { path, real, kind: current?.kind === 'folder' ? 'folder' : 'file', links };
  }

  list(real: string): Result<Entries> {
    const folder = this.entryAt(real);
    if (folder?.kind !== 'folder') return fail(NOWHERE);
    const entries = new Map<string, 'file' | 'folder' | 'link'>();
    for (const [name, { kind }] of folder.entries)
      entries.set(name, kind === 'opaque' ? 'link' : kind === 'executable' ? 'file' : kind);
    return succeed(entries);
  }

  read(real: string, maxBytes: number): Result<Content> {
    const id = this.#idOfFile(real);
    return id === undefined
      ? fail(unreadable('It is a symlink, a folder or a submodule.'))
      : this.#store.read(id, maxBytes);
  }

  willRead(reals: readonly string[]): void {
    this.#store.announce?.(reals.flatMap((real) => this.#idOfFile(real) ?? []));
  }

  versionOf(real: string): string | undefined {
    return versionOf(this.entryAt(real));
  }

  isExecutable(real: string): boolean {
    return this.entryAt(real)?.kind === 'executable';
  }

  /** It may say yes too often, which only makes a missing script a warning. A new hook is for review either way. */
  isIgnored(path: string): boolean {
    if (this.entryAt(path)) return false;
    for (let folder = path; folder !== '/'; ) {
      folder = parentPath(folder);
      const lines = textIn(
        contentOf(this, this.resolve(childPath(folder, '.gitignore')), MAX_IGNORE_FILE_BYTES),
      );
      const patterns = lines?.match(/^[^#!\s].*?(?=\/?\s*$)/gm) ?? [];
      for (let above = path; above !== folder; above = parentPath(above)) {
        if (patterns.some((pattern) => mayMatchGitPattern(pattern, pathBelow(folder, above)))) return true;
      }
    }
    return false;
  }

  /** It follows no symlink. */
  entryAt(real: string): Entry | undefined {
    if (real === '/') return this.#top;
    const parent = this.entryAt(parentPath(real));
    return parent?.kind === 'folder' ? parent.entries.get(nameOf(real)) : undefined;
  }

  #idOfFile(real: string): string | undefined {
    const entry = this.entryAt(real);
    return entry?.kind === 'file' || entry?.kind === 'executable' ? entry.id : undefined;
  }
}
