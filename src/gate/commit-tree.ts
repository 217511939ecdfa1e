import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import {
  childPath,
  type Entries,
  type FileTree,
  nameOf,
  parentPath,
  type Reached,
  unreadable,
} from '../engine/tree.js';
import type { Entry, Folder } from './folders.js';
import type { Objects } from './objects.js';

const MAX_LINK_BYTES = 4096;
const MAX_LINKS_IN_A_PATH = 64;

const NOWHERE = unreadable('It lies in a submodule, outside the repository, or nowhere.');

/** What a host would find in a checkout of a commit. */
export class CommitTree implements FileTree {
  readonly #top: Folder;
  readonly #objects: Objects;

  constructor(top: Folder, objects: Objects) {
    this.#top = top;
    this.#objects = objects;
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
      if (entry.kind === 'file' || entry.kind === 'folder') {
        [real, current] = [next, entry];
        continue;
      }
      const content = entry.kind === 'link' ? this.#objects.read(entry.id, MAX_LINK_BYTES) : undefined;
      const target = content?.ok ? content.value.toString() : '';
      if (links.push(next) > MAX_LINKS_IN_A_PATH || target === '' || target.startsWith('/')) return unknown();
      names.unshift(...target.split('/'));
    }
    return { path, real, kind: current?.kind === 'folder' ? 'folder' : 'file', links };
  }

  list(real: string): Result<Entries> {
    const folder = this.entryAt(real);
    if (folder?.kind !== 'folder') return fail(NOWHERE);
    const entries = new Map<string, 'file' | 'folder' | 'link'>();
    for (const [name, { kind }] of folder.entries) entries.set(name, kind === 'opaque' ? 'link' : kind);
    return succeed(entries);
  }

  read(real: string, maxBytes: number): Result<Buffer> {
    const entry = this.entryAt(real);
    return entry?.kind === 'file'
      ? this.#objects.read(entry.id, maxBytes)
      : fail(unreadable('It is a link, a folder or a submodule.'));
  }

  /** It follows no link. */
  entryAt(real: string): Entry | undefined {
    if (real === '/') return this.#top;
    const parent = this.entryAt(parentPath(real));
    return parent?.kind === 'folder' ? parent.entries.get(nameOf(real)) : undefined;
  }
}
