// The ways in which hosts name a definition.
import type { Naming } from './host.js';

/** The header's `name`, and none without it. */
export const byHeader: Naming = ({ declared }) => declared;

export const byFolder: Naming = ({ path }) => path.split('/').at(-2);

/** The file's name, without its suffix. */
export const byFile: Naming = ({ below }) => withoutSuffix(below.slice(below.lastIndexOf('/') + 1));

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
