import { existsSync } from 'node:fs';
import { childPath, holds, parentPath } from '../core/file-tree.js';
import { groupBy } from '../core/group-by.js';
import { CONFIG_FILE } from '../engine/policy.js';
import type { OpenFile } from '../trees/buffers.js';
import { type Analysis, Project } from './project.js';

/** The editor's folders and open files, as projects. */
export class Workspace {
  readonly folders = new Set<string>();
  /** By the folder in which `check` would run. */
  #projects = new Map<string, Project>();

  /** By path: the open files, and the configs and manifests that bear on them or are broken. */
  analyse(open: readonly OpenFile[]): Map<string, Analysis> {
    const groups = new Map<string, readonly OpenFile[]>([
      ...Array.from(this.folders, (folder): [string, []] => [this.#topOf(folder, open), []]),
      ...groupBy(open, ({ path }) => this.#topOf(parentPath(path), open)),
    ]);
    this.#projects = new Map(
      Array.from(groups.keys(), (top) => [top, this.#projects.get(top) ?? new Project(top)]),
    );
    // Where projects nest, the inner one has the last word.
    const outerFirst = [...this.#projects].sort(([a], [b]) => a.length - b.length);
    return new Map(outerFirst.flatMap(([top, project]) => [...project.analyse(groups.get(top) ?? [])]));
  }

  noticeChange(path: string, isEdit: boolean): void {
    for (const [top, project] of this.#projects) if (holds(top, path)) project.noticeChange(path, isEdit);
  }

  /** The folder of a stray file may be a whole home directory, so only what the editor has opened is indexed. */
  nextToIndex(): Project | undefined {
    const isOpened = (top: string): boolean =>
      [...this.folders].some((folder) => holds(folder, top) || holds(top, folder));
    return [...this.#projects].find(([top, project]) => project.needsIndexing && isOpened(top))?.[1];
  }

  /** The nearest folder with a config, inside the repository. Without one, it is the editor's folder, or else `start`. */
  #topOf(start: string, open: readonly OpenFile[]): string {
    let opened: string | undefined;
    for (let folder = start; ; folder = parentPath(folder)) {
      const config = childPath(folder, CONFIG_FILE);
      if (existsSync(config) || open.some(({ path }) => path === config)) return folder;
      if (this.folders.has(folder)) opened ??= folder;
      if (existsSync(childPath(folder, '.git'))) return opened ?? folder;
      if (parentPath(folder) === folder) return opened ?? start;
    }
  }
}
