import { basename, dirname, resolve } from 'node:path';
import type { Settings } from './options.js';

/** `skills` is `<dir>/SKILL.md`. `commands` is every `.md` but `README.md`, as agents are too. */
export type Layout = 'skills' | 'commands';

export function isSkillFile(name: string): boolean {
  return /^skill\.md$/i.test(name);
}

export function isMarkdown(name: string): boolean {
  return /\.md$/i.test(name);
}

export function isDefinitionFile(name: string): boolean {
  return isMarkdown(name) && !/^readme\.md$/i.test(name);
}

/** The name that a file has by its place. `below` is its path below its root, with `/`. */
export function nameByPlace(path: string, below: string, layout: Layout, naming: Settings['naming']): string {
  const file = basename(path);
  if (layout === 'skills' && isSkillFile(file)) return basename(dirname(resolve(path)));
  return (naming === 'path' ? below.replaceAll('/', ':') : file).replace(/\.md$/i, '');
}
