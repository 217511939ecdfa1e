import { execFileSync } from 'node:child_process';
import { cli, report } from './cli.js';
import { tree, writeTree } from './tree.js';

export const CONFIG = 'frontmatter.config.json';

// Neither the machine's settings nor a surrounding repository may reach in.
const env = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  // Each commit would otherwise start a second process.
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: 'maintenance.auto',
  GIT_CONFIG_VALUE_0: 'false',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A real repository with `files` on `main`, and the branch `change` checked out. */
export function repository(files, config = { preset: 'robota' }) {
  const root = tree();
  const git = (...args) =>
    execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const commit = (changes = {}) => {
    writeTree(root, changes);
    git('add', '--all', '--force');
    git('commit', '--quiet', '--allow-empty', '--message', 'A change');
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--initial-branch', 'main');
  commit({ ...(config && { [CONFIG]: JSON.stringify(config) }), ...files });
  git('switch', '--quiet', '--create', 'change');

  return {
    root,
    git,
    commit,
    /** Moves `main` on, and comes back. */
    commitToBase(changes) {
      git('switch', '--quiet', 'main');
      commit(changes);
      git('switch', '--quiet', 'change');
    },
    gate: (...args) => report(root, ['gate', '--base', 'main', ...args], { env }),
    run: (...args) => cli(root, ['gate', ...args], { env }),
  };
}

/** Runs a job with another working folder, where git then starts. */
export function inFolder(folder, job) {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return job();
  } finally {
    process.chdir(before);
  }
}
