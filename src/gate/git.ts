// Plumbing commands only: they read objects, and consult no attributes, filters or ignore files.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { printable } from '../diagnostics/format.js';
import { UsageError } from '../diagnostics/usage-error.js';

export interface Entry {
  /** `opaque` is a submodule, or a path that stands twice in a tree. */
  readonly kind: 'file' | 'link' | 'opaque';
  readonly id: string;
  readonly size: number;
}

/** Every path of a commit but its folders. */
export type Tree = ReadonlyMap<string, Entry>;

interface Output {
  readonly ok: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

const ENVIRONMENT = { GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };

const FETCH_ALL =
  'Fetch the whole history: "git fetch --unshallow", or "fetch-depth: 0" in actions/checkout.';

export function startGit(args: readonly string[]): ChildProcessWithoutNullStreams {
  return spawn('git', ['-c', 'core.warnAmbiguousRefs=true', ...args], {
    env: { ...process.env, ...ENVIRONMENT },
  });
}

export async function resolveCommit(ref: string, option: string): Promise<string> {
  const named = `${option} ${printable(ref)}`;
  if (ref.startsWith('-'))
    throw new UsageError(`${named} looks like an option. Pass a branch, a tag or a commit.`);

  const { ok, stdout, stderr } = await git('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`);
  if (stderr.includes('not a git repository')) {
    throw new UsageError('This is not a git repository. Run the gate inside a clone.');
  }
  // Whoever can push a tag could otherwise choose what a branch's name means.
  if (stderr.includes('is ambiguous')) {
    throw new UsageError(`${named} is ambiguous. Pass a commit, or a full name such as refs/heads/main.`);
  }
  if (ok && /^[0-9a-f]+\n$/.test(stdout)) return stdout.trim();
  throw new UsageError(
    `${named} names no commit here. Check the spelling, or fetch it first.${gitSaid(stderr)}`,
  );
}

export async function mergeBases(base: string, head: string): Promise<string[]> {
  const { ok, stdout } = await git('merge-base', '--all', base, head);
  if (!ok) throw new UsageError(`Base and head have no merge base here. ${FETCH_ALL}`);
  return stdout.trim().split('\n').sort();
}

export async function listTree(commit: string): Promise<Tree> {
  const { ok, stdout, stderr } = await git('ls-tree', '-r', '-z', '--long', '--full-tree', commit);
  if (!ok)
    throw new UsageError(
      `The files of ${commit} cannot be listed. Use a clone without a --filter.${gitSaid(stderr)}`,
    );

  const tree = new Map<string, Entry>();
  for (const [, mode = '', id = '', size, path = ''] of stdout.matchAll(
    /(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g,
  )) {
    const kind = mode === '120000' ? 'link' : mode.startsWith('100') ? 'file' : 'opaque';
    // Two names that are not UTF-8 can decode alike, and then neither may hide behind the other.
    const twin = tree.get(path);
    tree.set(path, twin ? { kind: 'opaque', id: twin.id + id, size: 0 } : { kind, id, size: Number(size) });
  }
  return tree;
}

async function git(...args: readonly string[]): Promise<Output> {
  const child = startGit(args);
  try {
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { ok: code === 0, stdout, stderr };
  } catch {
    throw new UsageError('git cannot be started. Install it, and put it on the PATH.');
  }
}

function gitSaid(stderr: string): string {
  const [reason = ''] = stderr.split('\n');
  return reason === '' || reason.includes('Needed a single revision')
    ? ''
    : `\ngit said: ${printable(reason)}`;
}
