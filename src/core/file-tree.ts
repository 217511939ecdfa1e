// Paths in a tree are absolute, with `/`. A commit's tree has `/` as its top.
import type { Fault, Result } from './diagnostics/fault.js';
import type { Content } from './diagnostics/text.js';

/** A `link` is whatever must be resolved before it is known, such as a submodule. */
export type Entries = ReadonlyMap<string, 'file' | 'folder' | 'link'>;

/** Files in memory, the disk, a git commit, or an editor's buffers over the disk. */
export interface FileTree {
  resolve(path: string): Reached;
  list(real: string): Result<Entries>;
  read(real: string, maxBytes: number): Result<Content>;
  /** Says which files will be read next, so that a tree can fetch them together. */
  willRead?(reals: readonly string[]): void;
  /** Whether git ignores this path, so that a build may make it. */
  isIgnored?(path: string): boolean;
  /** The user's home folder, where a host's own folder serves every project. */
  readonly userHome?: string;
  /** In a repository, git's index decides. There is no answer where files have no modes, as in memory or on Windows. */
  isExecutable?(real: string): boolean | undefined;
  /** Whether its lines end in CRLF in git's index. Without an answer, the file's own text decides. */
  hasCrlf?(real: string): boolean | undefined;
}

/** A tree that can be compared with another of its kind. */
export interface VersionedTree extends FileTree {
  /** The same for entries with the same content and mode. A folder need not have one. */
  versionOf(real: string): string | undefined;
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
  tree: Pick<FileTree, 'resolve'>,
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

/** `path` from `folder`, without `.` and `..`. A leading slash in `path` does not make it absolute. */
export function joinPath(folder: string, path: string): string {
  return path
    .split('/')
    .reduce((at, name) => (name === '..' ? parentPath(at) : name === '.' ? at : childPath(at, name)), folder);
}

export function relativePath(from: string, to: string): string {
  if (holds(from, to)) return pathBelow(from, to);
  const parent = parentPath(from);
  // On Windows, no path leads to another drive.
  return parent === from ? to : ['..', relativePath(parent, to)].filter(Boolean).join('/');
}

/** The content as text, if it could be read. Bytes that are not UTF-8 become U+FFFD. */
export function textIn(content: Result<Content>): string | undefined {
  if (!content.ok) return undefined;
  return typeof content.value === 'string' ? content.value : new TextDecoder().decode(content.value);
}
