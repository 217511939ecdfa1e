// Paths in a tree are absolute, with `/`. A commit's tree has `/` as its top.
import type { Fault, Result } from '../core/diagnostics/fault.js';
import type { Content } from '../core/diagnostics/text.js';

/** A `link` is whatever must be resolved before it is known, such as a submodule. */
export type Entries = ReadonlyMap<string, 'file' | 'folder' | 'link'>;

/** The disk, a git commit, or an editor's buffers over the disk. */
export interface FileTree {
  resolve(path: string): Reached;
  list(real: string): Result<Entries>;
  read(real: string, maxBytes: number): Result<Content>;
  /** Absent where files have no modes, as in memory or on Windows. */
  isExecutable?(real: string): boolean;
}

/** What a host finds at a path. */
export interface Reached {
  readonly path: string;
  /** With every link resolved, as far as that can be done. */
  readonly real: string;
  /** `unknown` is missing, or behind a link that leads nowhere. */
  readonly kind: 'file' | 'folder' | 'unknown';
  /** The links on the way, each by its own real path. */
  readonly links: readonly string[];
  /** Why it cannot be read, or may not be. */
  readonly fault?: Fault;
}

export const OUTSIDE_ROOT: Fault = {
  code: 'outside-root',
  expected: 'a link to a place inside the folders that are being read',
  hint: 'Copy the target in, or allow the folder that holds it.',
};

export function unreadable(hint: string): Fault {
  return { code: 'unreadable', expected: 'a readable file or folder', hint };
}

/** Goes from a folder to one of its entries. */
export function step(
  tree: FileTree,
  folder: Reached,
  name: string,
  kind: 'file' | 'folder' | 'link',
): Reached {
  const [path, real] = [childPath(folder.path, name), childPath(folder.real, name)];
  if (kind !== 'link') return { path, real, kind, links: folder.links };
  const target = tree.resolve(real);
  return { ...target, path, links: [...new Set([...folder.links, real, ...target.links])] };
}

export function contentOf(tree: FileTree, { real, fault }: Reached, maxBytes: number): Result<Content> {
  return fault ? { ok: false, faults: [fault] } : tree.read(real, maxBytes);
}

export function childPath(folder: string, name: string): string {
  return name === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** The top, `/` or `C:/`, is its own parent. */
export function parentPath(path: string): string {
  const slash = path.lastIndexOf('/');
  return path.slice(0, slash === path.indexOf('/') ? slash + 1 : slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The rest of `path`, which is `folder` or lies in it. */
export function pathBelow(folder: string, path: string): string {
  return path.slice(folder.endsWith('/') ? folder.length : folder.length + 1);
}

/** A folder holds itself. */
export function holds(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
