// Starts git. The gate uses only commands that read objects, and so consult no attributes, filters or ignore files.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { printable } from '../../core/diagnostics/format.js';
import { UsageError } from '../../core/diagnostics/usage-error.js';

export interface GitOptions {
  readonly input?: string;
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

export interface GitOutput {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const ENVIRONMENT = {
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_NO_LAZY_FETCH: '1',
  GIT_OPTIONAL_LOCKS: '0',
  LC_ALL: 'C',
};

/** A downloaded folder can bring its own `.git`, whose `core.fsmonitor` names a program that git would run. */
const SETTINGS = ['-c', 'core.fsmonitor=', '-c', 'core.warnAmbiguousRefs=true'];

/** Windows looks for a bare name in the working folder first, and so does a relative entry of the PATH. */
function findGit(): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder.replaceAll('"', ''), process.platform === 'win32' ? 'git.exe' : 'git'))
    .find((path) => isAbsolute(path) && existsSync(path));
}

/** Gives `undefined` if git cannot be started. */
export function tryGit(
  args: readonly string[],
  { input = '', cwd, env }: GitOptions = {},
): GitOutput | undefined {
  const program = findGit();
  if (program === undefined) return undefined;
  const options = { input, cwd, env: { ...process.env, ...ENVIRONMENT, ...env }, maxBuffer: Infinity };
  const { pid, status, stdout, stderr } = spawnSync(program, [...SETTINGS, ...args], options);
  return pid ? { ok: status === 0, stdout, stderr: stderr.toString() } : undefined;
}

export function git(args: readonly string[], options?: GitOptions): GitOutput {
  const output = tryGit(args, options);
  if (!output) throw new UsageError('git cannot be started. Install it, and put it on the PATH.');
  return output;
}

export function resolveCommit(ref: string, option: string): string {
  const named = `${option} ${printable(ref)}`;
  if (ref.startsWith('-'))
    throw new UsageError(`${named} looks like an option. Pass a branch, a tag or a commit.`);

  const { ok, stdout, stderr } = git(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (stderr.includes('safe.directory')) {
    throw new UsageError(
      'git refuses this repository, because another user owns it.\nIf you trust it, run: git config --global --add safe.directory "$PWD"',
    );
  }
  if (stderr.includes('not a git repository')) {
    throw new UsageError(
      'This is not a git repository. Run the gate inside a clone, or compare two folders with "diff".',
    );
  }
  // Whoever can push a tag could otherwise choose what a branch's name means.
  if (stderr.includes('is ambiguous')) {
    throw new UsageError(`${named} is ambiguous. Pass a commit, or a full name such as refs/heads/main.`);
  }
  const commit = stdout.toString().trim();
  if (ok && /^[0-9a-f]+$/.test(commit)) return commit;
  throw new UsageError(
    `${named} names no commit here. Check the spelling, or fetch it first.${gitSaid(stderr)}`,
  );
}

export function mergeBases(base: string, head: string): string[] {
  const { ok, stdout } = git(['merge-base', '--all', base, head]);
  if (ok) return stdout.toString().trim().split('\n').sort();
  throw new UsageError(
    'Base and head have no merge base here. Fetch the whole history: "git fetch --unshallow", or "fetch-depth: 0" in actions/checkout.',
  );
}

/** The commits themselves, and each distinct tree in them once, however many paths lead to it. */
export function listTrees(commits: readonly string[]): string[] {
  const options = ['--objects', '--no-walk', '--no-object-names', '--filter=blob:none'];
  const { ok, stdout, stderr } = git(['rev-list', ...options, ...commits, '--']);
  if (!ok)
    throw new UsageError(`The files cannot be listed. Use a clone without a --filter.${gitSaid(stderr)}`);
  return stdout.toString().trim().split('\n');
}

export function hasUncommittedChanges(): boolean {
  // `git status` would pass files through the filters that head's attributes choose, so each is switched off.
  const filters = git(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'])
    .stdout.toString()
    .split('\0');
  const switchedOff = filters.filter(Boolean).flatMap((key) => ['-c', `${key}=`]);
  return (
    git([...switchedOff, 'status', '--porcelain', '--untracked-files=normal', '--ignore-submodules']).stdout
      .length > 0
  );
}

function gitSaid(stderr: string): string {
  const [reason = ''] = stderr.split('\n');
  return reason === '' || reason.includes('Needed a single revision')
    ? ''
    : `\ngit said: ${printable(reason)}`;
}
