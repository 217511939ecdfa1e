// Plumbing commands only: they read objects, and consult no attributes, filters or ignore files.
import { spawnSync } from 'node:child_process';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';

interface Output {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const ENVIRONMENT = { GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };

const FETCH_ALL =
  'Fetch the whole history: "git fetch --unshallow", or "fetch-depth: 0" in actions/checkout.';

export function git(args: readonly string[], input = ''): Output {
  const { pid, status, stdout, stderr } = spawnSync('git', ['-c', 'core.warnAmbiguousRefs=true', ...args], {
    input,
    env: { ...process.env, ...ENVIRONMENT },
    maxBuffer: Infinity,
  });
  if (!pid) throw new UsageError('git cannot be started. Install it, and put it on the PATH.');
  return { ok: status === 0, stdout, stderr: stderr.toString() };
}

export function resolveCommit(ref: string, option: string): string {
  const named = `${option} ${printable(ref)}`;
  if (ref.startsWith('-'))
    throw new UsageError(`${named} looks like an option. Pass a branch, a tag or a commit.`);

  const { ok, stdout, stderr } = git(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (stderr.includes('not a git repository')) {
    throw new UsageError('This is not a git repository. Run the gate inside a clone.');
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
  if (!ok) throw new UsageError(`Base and head have no merge base here. ${FETCH_ALL}`);
  return stdout.toString().trim().split('\n').sort();
}

/** The commits themselves, and each distinct tree in them once, however many paths lead to it. */
export function listTrees(commits: readonly string[]): string[] {
  const options = ['--objects', '--no-walk', '--no-object-names', '--filter=blob:none'];
  const { ok, stdout, stderr } = git(['rev-list', ...options, ...commits, '--']);
  if (!ok)
    throw new UsageError(`The files cannot be listed. Use a clone without a --filter.${gitSaid(stderr)}`);
  return stdout.toString().trim().split('\n');
}

function gitSaid(stderr: string): string {
  const [reason = ''] = stderr.split('\n');
  return reason === '' || reason.includes('Needed a single revision')
    ? ''
    : `\ngit said: ${printable(reason)}`;
}
