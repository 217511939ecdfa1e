import { fail, succeed } from '../core/diagnostics/fault.js';
import { tooLarge } from '../core/file-limits.js';
import { childPath, type FileTree, holds, nameOf, parentPath, pathBelow } from '../core/file-tree.js';

/** The text of an open file, which need not be on the disk yet. */
export interface OpenFile {
  readonly path: string;
  readonly text: string;
}

/** The disk as it would be if every open file were saved. */
export function withBuffers(disk: FileTree, open: readonly OpenFile[]): FileTree {
  const realOf = (path: string): string => {
    const { kind, real } = disk.resolve(path);
    const parent = parentPath(path);
    return kind !== 'unknown' || parent === path ? real : childPath(realOf(parent), nameOf(path));
  };
  const texts = new Map(open.map(({ path, text }) => [realOf(path), text]));
  const openBelow = (real: string): string[] =>
    [...texts.keys()].filter((file) => holds(real, file)).map((file) => pathBelow(real, file));

  return {
    ...disk,
    resolve(path) {
      const saved = disk.resolve(path);
      if (saved.kind !== 'unknown') return saved;
      const real = realOf(path);
      if (openBelow(real).length === 0) return saved;
      return { path, real, kind: texts.has(real) ? 'file' : 'folder', links: [] };
    },
    list(real) {
      const saved = disk.list(real);
      const unsaved = openBelow(real).map((below) => {
        const [name = '', ...deeper] = below.split('/');
        return [name, deeper.length === 0 ? 'file' : 'folder'] as const;
      });
      if (unsaved.every(([name]) => saved.ok && saved.value.has(name))) return saved;
      return succeed(new Map([...unsaved, ...(saved.ok ? saved.value : [])]));
    },
    read(real, maxBytes) {
      const text = texts.get(real);
      if (text === undefined) return disk.read(real, maxBytes);
      return Buffer.byteLength(text) > maxBytes ? fail(tooLarge(maxBytes)) : succeed(text);
    },
  };
}
