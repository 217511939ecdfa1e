// The ways in which hosts name a definition.
import { nameOf as fileName, parentPath, pathBelow } from '../core/file-tree.js';
import type { Role } from './host.js';

/** Gives the name under which the host loads a file, if it has one. */
export type Naming = (file: {
  readonly path: string;
  /** The path below the root, or the file's name if the root is the file. */
  readonly below: string;
  /** The header's `name`. */
  readonly declared: string | undefined;
}) => string | undefined;

/** The name that a file has in this role, with its plugin's prefix. A file in no root has none. */
export function nameIn(
  { nameOf, path = '', root = '', home, host }: Role,
  declared: unknown,
): string | undefined {
  const below = pathBelow(root, path) || fileName(path);
  const name = nameOf?.({ path, below, declared: typeof declared === 'string' ? declared : undefined });
  const separator = host?.plugins?.separator;
  return name === undefined || home?.plugin === undefined || separator === undefined
    ? name
    : home.plugin + separator + name;
}

/** The same, or for a file in no root the name that a host would most likely give it. */
export function displayName(role: Role, declared: unknown): string {
  const { path = '' } = role;
  const byPlace = /\/skill\.md$/i.test(path)
    ? fileName(parentPath(path))
    : fileName(path).replace(/(?<=.)\.[^.]*$/, '');
  return nameIn(role, declared) ?? (typeof declared === 'string' ? declared : byPlace);
}

/** The header's `name`, and none without it. */
export const byHeader: Naming = ({ declared }) => declared;

export const byFolder: Naming = ({ path }) => path.split('/').at(-2);

/** The file's name, without its suffix. */
export const byFile: Naming = ({ below }) => withoutSuffix(fileName(below));

/** With the separator `:`, `git/status.md` is `git:status`. */
export function byPath(separator: string): Naming {
  return ({ below }) => withoutSuffix(below).replaceAll('/', separator);
}

export function byHeaderOr(otherwise: Naming): Naming {
  return (file) => file.declared ?? otherwise(file);
}

function withoutSuffix(path: string): string {
  return path.replace(/\.(mdc?|markdown)$/i, '');
}
