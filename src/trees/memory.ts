import { type Fault, fail, succeed } from '../core/diagnostics/fault.js';
import type { Content } from '../core/diagnostics/text.js';
import { withCommas } from '../core/diagnostics/wording.js';
import { MAX_PATH_LENGTH, tooLarge } from '../core/file-limits.js';
import { childPath, joinPath, unreadable, type VersionedTree } from '../core/file-tree.js';

/** Relative paths, with `/`, and each file's text or bytes. */
export type Files = ReadonlyMap<string, Content> | Readonly<Record<string, Content>>;

/** No file system has longer ones. The time that a glob takes grows fast with the length of a name. */
const MAX_NAME_LENGTH = 255;
/** Each folder is kept by its own path. */
const MAX_PATH_DEPTH = 100;

const OUTSIDE: Fault = {
  code: 'outside-root',
  expected: 'a relative path without ".."',
  message: 'This path leads outside the files.',
  hint: 'Give a relative path without "..".',
};

const TOO_LONG: Fault = {
  code: 'limit-exceeded',
  expected: `a path of at most ${withCommas(MAX_PATH_LENGTH)} characters and ${MAX_PATH_DEPTH} names, each of at most ${MAX_NAME_LENGTH} characters`,
};

const TAKEN = unreadable('Its path is empty, or is also that of another file or of a folder.');

export interface MemoryTree {
  readonly tree: VersionedTree;
  /** The files that have no place in the tree, by their paths as they were given. */
  readonly rejected: ReadonlyMap<string, Fault>;
}

export function memoryTree(files: Files): MemoryTree {
  const contents = new Map<string, Content>();
  const folders = new Map([['/', new Map<string, 'file' | 'folder'>()]]);
  const rejected = new Map<string, Fault>();

  const place = (given: string, content: Content): Fault | undefined => {
    if (given.length > MAX_PATH_LENGTH) return TOO_LONG;
    // An archive that was made on Windows may have backslashes.
    const names = given.split(/[/\\]/).filter((name) => name !== '' && name !== '.');
    if (/^([a-z]:|[/\\])/i.test(given) || names.includes('..')) return OUTSIDE;
    if (names.length > MAX_PATH_DEPTH || names.some(({ length }) => length > MAX_NAME_LENGTH))
      return TOO_LONG;
    // An archive lists its folders too.
    if (/[/\\]$/.test(given) && content.length === 0) return undefined;

    let path = '/';
    for (const [index, name] of names.entries()) {
      const entries = folders.get(path) ?? new Map<string, 'file' | 'folder'>();
      const kind = index === names.length - 1 ? 'file' : 'folder';
      if (entries.has(name) && (kind === 'file' || entries.get(name) === 'file')) return TAKEN;
      folders.set(path, entries.set(name, kind));
      path = childPath(path, name);
    }
    if (path === '/') return TAKEN;
    contents.set(path, content);
    return undefined;
  };

  const entries: [string, Content][] = Symbol.iterator in files ? [...files] : Object.entries(files);
  // The order of the paths must not show in any result.
  for (const [path, content] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (typeof content !== 'string' && !ArrayBuffer.isView(content))
      throw new TypeError('Each file must be a string or a Uint8Array');
    const fault = place(path, content);
    if (fault) rejected.set(path, fault);
  }

  const MISSING = unreadable('There is no such file.');
  const tree: VersionedTree = {
    resolve(path) {
      const real = joinPath('/', path);
      const kind = folders.has(real) ? 'folder' : contents.has(real) ? 'file' : 'unknown';
      return { path, real, kind, links: [], ...(kind === 'unknown' && { fault: MISSING }) };
    },
    list: (real) => succeed(folders.get(real) ?? new Map()),
    read(real, maxBytes) {
      const content = contents.get(real);
      if (content === undefined) return fail(MISSING);
      // A character takes at most three bytes, so most text need not be measured.
      const mayBeTooLarge = content.length * (typeof content === 'string' ? 3 : 1) > maxBytes;
      return content.length > maxBytes || (mayBeTooLarge && bytesOf(content).length > maxBytes)
        ? fail(tooLarge(maxBytes))
        : succeed(content);
    },
    // This label is windows-1252, in which each byte is a character of its own.
    versionOf: (real) =>
      contents.has(real) ? new TextDecoder('latin1').decode(bytesOf(contents.get(real) ?? '')) : undefined,
  };
  return { tree, rejected };
}

function bytesOf(content: Content): Uint8Array {
  return typeof content === 'string' ? new TextEncoder().encode(content) : content;
}
