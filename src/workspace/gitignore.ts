import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { entryPath, isInside } from './places.js';
import { readBounded } from './read.js';

/** The ignore files in force at some folder, the nearest first. Paths are absolute. */
export type IgnoreFiles = readonly { readonly folder: string; readonly rules: Ignore }[];

export function withIgnoreFile(outer: IgnoreFiles, folder: string, name = '.gitignore'): IgnoreFiles {
  const bytes = readBounded(join(folder, name));
  if (!bytes.ok) return outer;
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    new TextDecoder().decode(bytes.value),
  );
  return [{ folder, rules }, ...outer];
}

export function isIgnored(files: IgnoreFiles, path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of files) {
    const below = path.slice(entryPath(folder, '').length).replaceAll(sep, '/');
    const { ignored, unignored } = rules.test(isFolder ? `${below}/` : below);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The ignore files above `folder`: up to its repository's root or, outside one, the working directory. */
export function ignoreFilesAbove(folder: string): IgnoreFiles {
  const chain = ancestry(folder);
  const repository = chain.findLast((path) => existsSync(join(path, '.git')));
  const top = repository ?? process.cwd();
  const excludes = repository ? withIgnoreFile([], repository, '.git/info/exclude') : [];
  const files = chain
    .filter((path) => path !== folder && isInside(top, path))
    .reduce((outer, path) => withIgnoreFile(outer, path), excludes);
  // A folder that was asked for by name is checked, even if git ignores it.
  return folder !== top && isIgnored(files, folder, true) ? [] : files;
}

/** From the file system's root down to `folder`. */
function ancestry(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...ancestry(dirname(folder)), folder];
}
