// What the path arguments mean.
import { relative, sep } from 'node:path';
import type { Result } from '../../diagnostics/fault.js';
import { printable } from '../../diagnostics/format.js';
import { UsageError } from '../../diagnostics/usage-error.js';
import { splitGlob, subtreeMatcher } from '../../workspace/glob.js';
import { isMissing, type Target } from '../../workspace/places.js';

export interface Found {
  /** Relative to the working directory, with `/`. */
  readonly source: string;
  readonly target: Result<Target>;
  /** `named` was given as an argument. `folder` is one that cannot be listed. */
  readonly kind: 'named' | 'file' | 'folder';
  readonly viaLink: boolean;
}

/** An argument is a glob only if nothing has that very name. */
export function toStart(argument: string): { path: string; glob?: string } {
  if (!isMissing(argument)) return { path: argument };
  const { base, glob, negated } = splitGlob(argument.replaceAll(sep, '/'));
  if (negated)
    throw new UsageError('A glob cannot start with !. To leave files out, use "ignore" in the config.');
  const path = base || '.';
  if (glob === '' || isMissing(path)) throw new UsageError(`${printable(argument)} does not exist.`);
  return { path, glob };
}

/** As when a shell expands it, a glob that matches a folder takes in all that the folder holds. */
export function matching(found: readonly Found[], base: string, glob: string): Found[] {
  const matches = subtreeMatcher(glob);
  const files = found.filter(
    ({ source, kind }) => kind === 'folder' || matches(source.slice(base === '' ? 0 : base.length + 1)),
  );
  if (files.length === 0)
    throw new UsageError(`No file matched ${printable(base === '' ? glob : `${base}/${glob}`)}.`);
  return files;
}

export function toSource(path: string): string {
  return relative('.', path).replaceAll(sep, '/');
}
