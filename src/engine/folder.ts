import { type FileTree, type Reached, step } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';

/** A folder with its entries, which are found by their folded names, as macOS and Windows find them. */
export class Folder {
  readonly tree: FileTree;
  readonly reached: Reached;
  readonly #entries: ReadonlyMap<string, readonly (readonly [string, 'file' | 'folder' | 'link'])[]>;

  constructor(
    tree: FileTree,
    reached: Reached,
    entries = reached.kind === 'folder' ? tree.list(reached.real) : undefined,
  ) {
    this.tree = tree;
    this.reached = reached;
    this.#entries = groupBy(entries?.ok ? entries.value : [], ([name]) => foldName(name));
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  /** Whatever stands at a folded path below it, in any spelling. */
  find(path: string): Reached[] {
    const slash = path.indexOf('/');
    const found = this.#entries.get(slash === -1 ? path : path.slice(0, slash));
    if (!found) return [];
    const entries = found.map(([name, kind]) => step(this.tree, this.reached, name, kind));
    return slash === -1
      ? entries
      : entries.flatMap((entry) =>
          entry.fault ? [] : new Folder(this.tree, entry).find(path.slice(slash + 1)),
        );
  }
}
