import { type Entries, type FileTree, type Reached, step } from './file-tree.js';

export interface Visit {
  readonly reached: Reached;
  /** The start has 0, and its entries have 1. */
  readonly level: number;
  readonly parent?: Visit;
}

/** Visits the start, and then the entries of each folder that the caller enters, through symlinks too. */
export class Walk {
  readonly #tree: Pick<FileTree, 'resolve'>;
  readonly #start: Reached;
  /** A symlink among these is resolved only when its turn comes, so that a caller can pause between any two. */
  readonly #waiting: {
    readonly parent: Visit;
    readonly entry: readonly [string, 'file' | 'folder' | 'link'];
    readonly isSkipped: ((entry: Reached) => boolean) | undefined;
  }[] = [];

  constructor(tree: Pick<FileTree, 'resolve'>, start: Reached) {
    this.#tree = tree;
    this.#start = start;
  }

  *[Symbol.iterator](): Generator<Visit> {
    yield { reached: this.#start, level: 0 };
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) {
      const { parent, entry, isSkipped } = next;
      const reached = step(this.#tree, parent.reached, entry[0], entry[1]);
      if (!isSkipped?.(reached)) yield { reached, level: parent.level + 1, parent };
    }
  }

  enter(parent: Visit, entries: Entries, isSkipped?: (entry: Reached) => boolean): void {
    for (const entry of entries) this.#waiting.push({ parent, entry, isSkipped });
  }
}

/** How often the walk has entered this folder on its way here. Only a symlink can lead back to one. */
export function timesEntered({ reached, parent }: Visit): number {
  let times = 0;
  for (let above = parent; above; above = above.parent) times += above.reached.real === reached.real ? 1 : 0;
  return times;
}
