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
  readonly #subfolders = new Map<string, readonly Folder[]>();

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
    const slash = path.indexOf('/');
    if (slash === -1)
      return (this.#entries.get(path) ?? []).map((entry) => step(this.tree, this.reached, ...entry));
    const name = path.slice(0, slash);
    if (!this.#entries.has(name)) return [];
    const subfolders =
      this.#subfolders.get(name) ??
      this.find(name).flatMap((entry) => (entry.fault ? [] : new Folder(this.tree, entry)));
    this.#subfolders.set(name, subfolders);
    return subfolders.flatMap((subfolder) => subfolder.find(path.slice(slash + 1)));
  }
}
