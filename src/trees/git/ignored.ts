// Asks git what it ignores on the disk. Outside a repository, or where git fails, nothing is ignored.
import { childPath, parentPath } from '../../core/file-tree.js';
import { isMissing } from '../places.js';
import { tryGit } from './git.js';

/** A git hook sets these for its own repository, which need not be the one that is asked. */
export const OWN_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** The user's own ignore file is left out, so that everyone who checks a project gets the same result. */
const WITHOUT_GLOBAL_FILE = ['-c', 'core.excludesFile='];

export function repositoryAround(folder: string): string | undefined {
  if (!isMissing(childPath(folder, '.git'))) return folder;
  const parent = parentPath(folder);
  return parent === folder ? undefined : repositoryAround(parent);
}

/** The untracked files and folders that git ignores, and any untracked `node_modules`. Absent if git cannot tell. */
export function ignoredIn(repository: string): ReadonlySet<string> | undefined {
  const options = [
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--exclude=node_modules',
    '--directory',
  ];
  const output = tryGit([...WITHOUT_GLOBAL_FILE, 'ls-files', ...options], {
    cwd: repository,
    env: OWN_REPOSITORY,
  });
  const paths = output?.ok ? output.stdout.toString().split('\0').filter(Boolean) : undefined;
  return paths && new Set(paths.map((path) => childPath(repository, path.replace(/\/$/, ''))));
}

/** The path need not exist. */
export function isIgnoredByGit(path: string): boolean {
  const cwd = repositoryAround(parentPath(path));
  const args = [...WITHOUT_GLOBAL_FILE, 'check-ignore', '-z', '--stdin'];
  return cwd !== undefined && tryGit(args, { cwd, env: OWN_REPOSITORY, input: `${path}\0` })?.ok === true;
}
