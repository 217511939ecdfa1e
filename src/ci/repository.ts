import { fail, type Result, succeed } from '../core/diagnostics/fault.js';
import { firstLineStart, toText } from '../core/diagnostics/text.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { childPath, contentOf, type FileTree } from '../core/file-tree.js';

/** The files of a repository, by their paths from its root. */
export class Repository {
  constructor(
    private readonly tree: FileTree,
    private readonly root: string,
  ) {}

  /** A file's text, with LF line endings and no byte order mark. */
  read(path: string): Result<string> {
    const content = contentOf(this.tree, this.tree.resolve(childPath(this.root, path)), MAX_JSON_BYTES);
    const text = content.ok ? toText(content.value) : content;
    if (!text.ok) return text;
    return succeed(text.value.slice(firstLineStart(text.value)).replaceAll('\r\n', '\n'));
  }

  /** For a file that need not exist. */
  textOf(path: string): string | undefined {
    const text = this.read(path);
    return text.ok ? text.value : undefined;
  }

  has(path: string): boolean {
    return this.tree.resolve(childPath(this.root, path)).kind !== 'unknown';
  }

  /** The paths of a folder's entries, sorted. A missing folder has none. */
  list(folder: string): Result<string[]> {
    const { kind, real, fault } = this.tree.resolve(childPath(this.root, folder));
    if (kind === 'unknown') return succeed([]);
    const entries = fault ? fail(fault) : this.tree.list(real);
    return entries.ok
      ? succeed([...entries.value.keys()].map((name) => `${folder}/${name}`).sort())
      : entries;
  }
}
