import { basename, dirname, resolve } from 'node:path';

export type Naming = 'header' | 'path';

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

/** The name that a definition has by its place. `below` is its path below its root, with `/`. */
export function nameByPlace(path: string, below: string, layout: Layout, naming: Naming): string {
  const parts = below.replace(/\.md$/i, '').split('/');
  if (layout === 'skills' && isSkillFile(basename(below))) parts.pop();
  // A root that is itself a skill has nothing below it but SKILL.md.
  const last = parts.at(-1) ?? basename(dirname(resolve(path)));
  return naming === 'path' ? [...parts.slice(0, -1), last].join(':') : last;
}
