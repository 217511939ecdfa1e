// What the hosts' skills have in common. Each host's folder states only how it differs.
import { childPath, type FileTree, holds, parentPath } from '../core/file-tree.js';
import type { Fallback, Root, Skip } from './host.js';
import { byFolder, byHeaderOr } from './naming.js';
import type { Reader, Remedy } from './reader.js';

export const SKILL_FILE = /(^|\/)skill\.md$/;

/** It belongs to no host, and all but Claude Code read it. */
export const SHARED_FOLDER = '.agents';

export const SKILL_IN_CAPITALS: Skip = {
  when: /^(?!(.*\/)?SKILL\.md$)/s,
  message: 'On Linux this file is not loaded, because its name is not SKILL.md in just these capitals.',
  hint: 'Rename it.',
};

export const CAPITAL_SUFFIX: Skip = {
  when: /^(?!.*\.md$)/s,
  message: 'This file is not loaded, because its name does not end in a lower-case .md.',
  hint: 'Rename it.',
  isCertain: true,
};

export const OUTSIDE_A_FOLDER: Skip = {
  when: /^[^/]*$/,
  message: 'This file is not loaded, because a skill is a folder with a SKILL.md in it.',
  hint: 'Move it into a folder of its own, as SKILL.md.',
  isCertain: true,
};

export const IN_DOT_FOLDER: Skip = {
  when: /(^|\/)\.[^/]*\//,
  message: 'This skill is not loaded, because it lies in a folder whose name starts with a dot.',
  hint: 'Rename the folder, if it is meant to load.',
};

/** A skill may keep samples of other skills, which are not meant to load. */
export function isInsideSkill(tree: FileTree, root: string, path: string): boolean {
  for (
    let folder = parentPath(parentPath(path));
    folder !== root && holds(root, folder);
    folder = parentPath(folder)
  ) {
    if (tree.resolve(childPath(folder, 'SKILL.md')).kind === 'file') return true;
  }
  return false;
}

export function deeperThan(folders: number): Skip {
  return {
    when: new RegExp(`^([^/]*/){${folders + 1}}`),
    message: `This skill is not loaded, because it lies more than ${folders === 1 ? 'one folder' : `${folders} folders`} deep.`,
    hint: 'Move its folder directly into the folder of skills.',
    isCertain: true,
  };
}

/** `skips` are the places below a root in which the host does not look. */
export function skillRoots(reader: Reader, paths: readonly string[], ...skips: readonly Skip[]): Root[] {
  const nameOf = byHeaderOr(byFolder);
  return paths.map((path) => ({
    path,
    kind: 'skill',
    reader,
    holds: SKILL_FILE,
    skips: [SKILL_IN_CAPITALS, ...skips],
    nameOf,
  }));
}

/** People often save a skill as `skills/NAME.md`, which no host loads. */
export function looseSkills(reader: Reader, own: string): Root[] {
  const holds = /^(?!(skill|readme)\.md$)[^/]*\.md$/;
  return [own, `${SHARED_FOLDER}/skills`].map((path) => ({
    path,
    kind: 'skill',
    reader,
    holds,
    skips: [OUTSIDE_A_FOLDER],
    optional: true,
  }));
}

/** For the roots in other folders of a host that prefers the skill in one of its `own`. */
export function overriddenFrom(own: readonly string[], roots: readonly Root[]): Root[] {
  return roots.map((root) => ({
    ...root,
    overriddenBy: (below) => own.map((folder) => `${folder}/${below}`),
  }));
}

/** A host that is asked for by name also gets the skills that lie in no host's folder, as in a collection. */
export function anySkill(reader: Reader): Fallback {
  return { holds: SKILL_FILE, kind: 'skill', reader };
}

const NO_REMEDY: Remedy = {
  hint: 'The header has no way to say this there. If it matters, switch the skill off in the settings of that host.',
};

/** The restrictions of Claude Code's skills, for a host that has none of them. */
export const IGNORES_EVERY_RESTRICTION = {
  tools: NO_REMEDY,
  modelInvocation: NO_REMEDY,
  userInvocation: NO_REMEDY,
};
