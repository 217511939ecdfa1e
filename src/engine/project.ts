import { type FileTree, relativePath } from '../core/file-tree.js';
import { isManifest } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { CONFIGURATION } from '../hosts/unlisted-files.js';
import { type ProjectFile, walk } from './discover.js';
import { Locator } from './locator.js';
import { mergeByRealPath } from './merge-roles.js';
import type { Policy } from './policy.js';

/** The files that a command works on. */
export interface Project {
  readonly tree: FileTree;
  readonly policy: Policy;
  /** In order of path. A folder that cannot be listed is among them, with no role. */
  readonly files: readonly ProjectFile[];
  /** Present if `files` are only some of the project's. A name in one of them may be defined in any other. */
  readonly otherFiles?: () => readonly ProjectFile[];
  /** A path as reports give it. */
  sourceOf(path: string): string;
}

/** All of a tree whose top is `/`. */
export function wholeProject(tree: FileTree, policy: Policy): Project {
  const found = walk(new Locator(tree, policy), tree.resolve('/'));
  return {
    tree,
    policy,
    files: projectFiles(selected(found, policy), policy),
    sourceOf: (path) => relativePath('/', path) || '.',
  };
}

/** Those of the files that a walk finds which are checked and listed. */
export function* selected(found: Iterable<ProjectFile>, policy: Policy): Generator<ProjectFile> {
  for (const file of found) {
    if (file.roles.length === 0 && !(file.kind === 'folder' && file.fault)) continue;
    if (isRecord(file)) continue;
    const isIgnored = policy.ignores(file.path);
    // A manifest decides which other files are loaded, so the config cannot hide it.
    const roles = file.roles.filter(
      (role) => role.standing !== 'doubtful' && (!isIgnored || isManifest(role)),
    );
    if (roles.length > 0 || (file.kind === 'folder' && !isIgnored)) yield { ...file, roles };
  }
}

/** Each file once, however many paths lead to it. */
export function projectFiles(found: Iterable<ProjectFile>, policy: Policy): ProjectFile[] {
  return mergeByRealPath(found).filter((file) => !isPage(file, policy));
}

const PAGE = /(^|\/)((docs?|documentation|website|wiki)\/.*|readme|changelog|license)\.mdx?$/is;

/** Documentation may lie in a folder such as `agents`. The gate still compares it, but it is no use to list it as unread. */
function isPage({ path, roles }: ProjectFile, policy: Policy): boolean {
  return roles.length > 0 && roles.every(({ kind }) => kind === 'unread') && PAGE.test(policy.fromTop(path));
}

/** A file that a host writes for itself, and that only its ending makes look like a setting. */
function isRecord({ path, roles }: ProjectFile): boolean {
  return (
    roles.length === 1 &&
    roles[0]?.reader === CONFIGURATION.reader &&
    HOSTS.some(({ userFolder }) => userFolder?.records.test(path))
  );
}
