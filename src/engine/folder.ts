import { type Entries, type FileTree, type Reached, step } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import { groupBy } from '../core/group-by.js';

/** The entries of a folder. A file has none, and nor does a folder that cannot be listed. */
export function entriesOf(tree: FileTree, { kind, real }: Reached): Entries {
  const entries = kind === 'folder' ? tree.list(real) : undefined;
  return entries?.ok ? entries.value : new Map();
}

/** A folder whose entries are found by their folded names, as macOS and Windows find them. */
export class Folder {
  readonly tree: FileTree;
  readonly reached: Reached;
  readonly #entries: ReadonlyMap<string, readonly (readonly [string, 'file' | 'folder' | 'link'])[]>;

  constructor(tree: FileTree, reached: Reached, entries = entriesOf(tree, reached)) {
    this.tree = tree;
    this.reached = reached;
    this.#entries = groupBy(entries, ([name]) => foldName(name));
  }

  has(name: string): boolean {
    return this.#entries.has(foldName(name));
  }

  /** Whatever stands at a folded path below it, in any spelling. */
  find(path: string): Reached[] {
    const [name = '', ...rest] = path.split('/');
    const found = (this.#entries.get(name) ?? []).map((entry) => step(this.tree, this.reached, ...entry));
    if (rest.length === 0) return found;
    return found.flatMap((entry) => (entry.fault ? [] : new Folder(this.tree, entry).find(rest.join('/'))));
  }
}
