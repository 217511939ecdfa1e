// A checkout can change a file's mode and line ends, as git does on Windows. The index has what everyone else gets.
import { nameOf, parentPath } from '../../core/file-tree.js';
import { tryGit } from './git.js';
import { OWN_REPOSITORY } from './ignored.js';

export interface IndexEntry {
  readonly isExecutable: boolean;
  /** Absent if its lines do not all end alike. */
  readonly hasCrlf: boolean | undefined;
}

/** Gives `undefined` for a file that git does not track, and outside a repository. */
export function indexEntryOf(real: string): IndexEntry | undefined {
  const output = tryGit(['--literal-pathspecs', 'ls-files', '-z', '--stage', '--eol', '--', nameOf(real)], {
    cwd: parentPath(real),
    env: OWN_REPOSITORY,
  });
  // Any stage but 0 is one side of a conflict.
  const [, mode, ends] = /^100(\d+) \w+ 0\ti\/(\S*)/.exec(output?.ok ? output.stdout.toString() : '') ?? [];
  if (mode === undefined) return undefined;
  return { isExecutable: mode === '755', hasCrlf: ends === 'crlf' || (ends === 'lf' ? false : undefined) };
}
