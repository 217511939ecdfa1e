// What the path arguments mean.
import { sep } from 'node:path';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { pathBelow } from '../core/file-tree.js';
import { splitGlob, subtreeMatcher } from '../engine/glob.js';
import { toTreePath } from '../trees/disk.js';
import { isMissing } from '../trees/places.js';

export interface Start {
  readonly argument: string;
  readonly path: string;
  /** Present for a glob. As when a shell expands one, a folder that matches takes in all that it holds. */
  readonly matches?: (path: string) => boolean;
}

/** An argument is a glob only if nothing has that very name. */
export function toStart(argument: string, cwd: string): Start {
  const named = toTreePath(cwd, argument);
  if (argument !== '' && !isMissing(named)) return { argument, path: named };

  const { base, glob, negated } = splitGlob(argument.replaceAll(sep, '/'));
  if (negated)
    throw new UsageError('A glob cannot start with !. To leave files out, use "ignore" in the config.');
  const path = toTreePath(cwd, base);
  if (glob === '' || isMissing(path)) throw new UsageError(`${printable(argument)} does not exist.`);
  const matches = subtreeMatcher(glob);
  return { argument, path, matches: (found) => matches(pathBelow(path, found)) };
}
