// Works out which commits a push holds and what to compare them with, and runs the gate on each.
import { spawnSync } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { tryGit } from '../trees/git/git.js';
import { EXIT, printText } from './output.js';

export interface PrePushOptions {
  readonly base?: string;
}

interface PushedRef {
  readonly name: string;
  readonly commit: string;
}

/** The same author and date each time, so that a review keeps its hash. */
const STAND_IN_IDENTITY = Object.fromEntries(
  ['GIT_AUTHOR', 'GIT_COMMITTER'].flatMap((role) => [
    [`${role}_NAME`, 'frontmatter-decoder'],
    [`${role}_EMAIL`, 'none'],
    [`${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

export async function prePush(gateArguments: readonly string[], options: PrePushOptions): Promise<number> {
  const remotes = git('remote')?.split('\n') ?? [];
  const remote = remotes.includes('origin')
    ? 'origin'
    : process.env.PRE_COMMIT_REMOTE_NAME || remotes[0] || 'origin';
  const refs = process.env.PRE_COMMIT || process.stdin.isTTY ? refOfPreCommit(remote) : await refsOfGit();
  if (refs.length === 0) return EXIT.ok;

  // `origin/HEAD` is what the hook compares with by default, so a config that spells it out gets the same fallback.
  const base = options.base && options.base !== 'origin/HEAD' ? options.base : defaultBranch(remote);
  if (!base) {
    note(`${remote} has no branch yet, so there is nothing to compare with. This push was not judged.`);
    return EXIT.ok;
  }
  const exitCodes = refs.map((ref) => {
    if (refs.length > 1) note(`Judging ${ref.name}.`);
    const [from, to] = isOrphan(base, ref.commit) ? fromNothing(ref) : [base, ref.commit];
    const args = [...process.argv.slice(1, 2), 'gate', `--base=${from}`, `--head=${to}`, ...gateArguments];
    return spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? EXIT.usage;
  });
  return (
    [EXIT.usage, EXIT.failed, EXIT.review].find((code) => exitCodes.includes(code)) ?? Math.max(...exitCodes)
  );
}

/** Git writes a line for each ref: `LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID`. A deleted ref's ID is all zeros. */
async function refsOfGit(): Promise<PushedRef[]> {
  const lines = (await text(process.stdin)).matchAll(/ ([0-9a-f]+) (\S+) [0-9a-f]+$/gm);
  return Array.from(lines, ([, commit = '', name = '']) => ({ name, commit })).filter(({ commit }) =>
    /[^0]/.test(commit),
  );
}

/** pre-commit reads those lines itself and passes on only the first, with no commit if it starts a new history. */
function refOfPreCommit(remote: string): PushedRef[] {
  const { PRE_COMMIT_LOCAL_BRANCH: name = 'HEAD', PRE_COMMIT_TO_REF: commit = name } = process.env;
  const unpushed =
    git('rev-list', '--branches', '--not', `--remotes=${remote}`, commit, '--')?.split('\n') ?? [];
  const others = (git('for-each-ref', '--format=%(objectname) %(refname:short)', 'refs/heads') ?? '')
    .split('\n')
    .map((line) => line.split(' '))
    .flatMap(([tip = '', branch = '']) => (branch && unpushed.includes(tip) ? [branch] : []));
  if (others.length > 0 && process.env.PRE_COMMIT_LOCAL_BRANCH) {
    note(
      `Only ${name} is judged, since pre-commit names one ref of a push. Not judged, if also pushed: ${others.join(', ')}.`,
    );
  }
  return [{ name, commit }];
}

/** Undefined if the remote is empty. Only `git clone` is sure to record the default branch, so the remote may be asked. */
function defaultBranch(remote: string): string | undefined {
  const fetched = (branch: string): string | undefined =>
    git('rev-parse', '--verify', `refs/remotes/${remote}/${branch}`);
  const recorded = fetched('HEAD');
  if (recorded) return recorded;

  const listing = git('ls-remote', '--symref', '--', remote, 'HEAD', 'refs/heads/*');
  if (listing === '') return undefined;
  const named = /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing ?? '')?.[1];
  const found = named ? fetched(named) : (fetched('main') ?? fetched('master'));
  if (found) return found;
  throw new UsageError(
    `The default branch of ${printable(remote)} is not in this clone.\nFetch it, or name the branch to compare with in --base.`,
  );
}

/** In a shallow clone the common history may only be missing, and the gate says how to fetch it. */
function isOrphan(base: string, commit: string): boolean {
  const count = (range: string): string | undefined =>
    git('rev-list', '--count', '--end-of-options', range, '--');
  const unshared = count(`${base}..${commit}`);
  return (
    unshared !== undefined &&
    unshared === count(commit) &&
    git('rev-parse', '--is-shallow-repository') === 'false'
  );
}

/** Two commits that no ref points at: an empty one, and on top of it the orphan's files. */
function fromNothing({ name, commit }: PushedRef): [string, string] {
  note(`${name} shares no history with the base, so all of its files count as new.`);
  const commitTree = (...args: string[]): string =>
    git('commit-tree', '--no-gpg-sign', '-m', 'Stand-in', ...args) ?? '';
  const empty = commitTree(git('mktree') ?? '');
  return [empty, commitTree('-p', empty, `${commit}^{tree}`)];
}

/** What git prints, or undefined if it fails. */
function git(...args: readonly string[]): string | undefined {
  const output = tryGit(args, { env: STAND_IN_IDENTITY });
  return output?.ok ? output.stdout.toString().trim() : undefined;
}

function note(sentence: string): void {
  printText([`note: ${printable(sentence)}`], process.stderr);
}
