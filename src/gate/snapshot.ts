import type { Blobs } from './blobs.js';
import type { Tree } from './git.js';

const MAX_LINK_BYTES = 4096;
const MAX_LINKS_IN_A_PATH = 64;

/** What a host would find at a path of a checkout. */
export interface Reached {
  readonly path: string;
  /** `unknown` lies in a submodule, outside the repository, or nowhere. */
  readonly kind: 'file' | 'folder' | 'unknown';
  /** With every link resolved. */
  readonly real: string;
  /** The links and submodules on the way. */
  readonly via: readonly string[];
}

/** A commit's tree as a file system. The root is the empty path. */
export class Snapshot {
  readonly tree: Tree;
  readonly #linkTargets: ReadonlyMap<string, string>;
  readonly #folders = new Map<string, Set<string>>([['', new Set()]]);

  static async of(tree: Tree, blobs: Blobs): Promise<Snapshot> {
    const links = [...tree].filter(([, { kind, size }]) => kind === 'link' && !(size > MAX_LINK_BYTES));
    blobs.request(links.map(([, entry]) => entry));
    const targets = new Map<string, string>();
    for (const [path, entry] of links) targets.set(path, (await blobs.next(entry)).toString());
    return new Snapshot(tree, targets);
  }

  private constructor(tree: Tree, linkTargets: ReadonlyMap<string, string>) {
    this.tree = tree;
    this.#linkTargets = linkTargets;
    for (const path of tree.keys()) this.#addToParents(path);
  }

  /**
   * Yields what is at `path` and everything below it, through links. It goes round a loop once, since a host
   * whose root is a link to a folder above loads what that folder holds.
   */
  *walk(path: string): Generator<Reached> {
    const start = this.#follow({ path, kind: 'folder', real: '', via: [] }, path.split('/'));
    const stack: { reached: Reached; ancestors: readonly string[] }[] = [{ reached: start, ancestors: [] }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { reached, ancestors } = next;
      yield reached;
      if (reached.kind !== 'folder' || ancestors.filter((real) => real === reached.real).length > 1) continue;
      const lineage = [...ancestors, reached.real];
      for (const name of this.#folders.get(reached.real) ?? []) {
        const child = this.#follow({ ...reached, path: childPath(reached.path, name) }, [name]);
        stack.push({ reached: child, ancestors: lineage });
      }
    }
  }

  /** Resolves `names` from the folder `from`, one at a time as a kernel does. */
  #follow(from: Reached, names: string[]): Reached {
    let { kind, real, via } = from;
    const unknown = (): Reached => ({ path: from.path, kind: 'unknown', real, via });

    for (let name = names.shift(); name !== undefined; name = names.shift()) {
      if (name === '' || name === '.') continue;
      if (kind !== 'folder' || (name === '..' && real === '')) return unknown();
      const next = name === '..' ? parentPath(real) : childPath(real, name);
      const entry = this.tree.get(next);
      if (entry?.kind === 'file' && !this.#folders.has(next)) {
        [kind, real] = ['file', next];
      } else if (entry) {
        via = [...via, next];
        const target = this.#linkTargets.get(next);
        if (!target || target.startsWith('/') || via.length > MAX_LINKS_IN_A_PATH) return unknown();
        names.unshift(...target.split('/'));
      } else if (this.#folders.has(next)) {
        real = next;
      } else {
        return unknown();
      }
    }
    return { path: from.path, kind, real, via };
  }

  #addToParents(path: string): void {
    for (let child = path; child !== ''; child = parentPath(child)) {
      const parent = parentPath(child);
      const siblings = this.#folders.get(parent);
      this.#folders.set(parent, (siblings ?? new Set<string>()).add(child.slice(child.lastIndexOf('/') + 1)));
      if (siblings) return;
    }
  }
}

export function childPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
