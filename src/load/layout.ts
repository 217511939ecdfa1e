import { basename, dirname } from 'node:path';

/** `skills` is `<dir>/SKILL.md`. `commands` is every `.md` at any depth but `README.md`, as agents are too. */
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

/** The name of a definition that gives none, and the name that a refused one holds. */
export function fallbackName(path: string, layout: Layout): string {
  const name = basename(path);
  return layout === 'skills' && isSkillFile(name) ? basename(dirname(path)) : name.replace(/\.md$/i, '');
}
