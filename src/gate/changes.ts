import { isError, toFindings } from '../diagnostics/finding.js';
import { type Notice, toNotices } from '../diagnostics/notice.js';
import { withCommas } from '../diagnostics/wording.js';
import { CONFIG_FILE, type Policy } from '../workspace/policy.js';
import { MAX_FILE_BYTES, tooLarge } from '../workspace/read.js';
import type { Blobs } from './blobs.js';
import type { Entry, Tree } from './git.js';
import { forReview, judgeDefinition, notJudged } from './judge.js';
import type { Survey } from './survey.js';

const MAX_CHANGED_DEFINITIONS = 5000;

export interface Change {
  readonly path: string;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
}

export interface Context {
  readonly policy: Policy;
  readonly survey: Survey;
  readonly blobs: Blobs;
  readonly excerpt: boolean;
}

/** A rename is a removal and an addition. The executable bit is no change. */
export function changesBetween(from: Tree, to: Tree): Change[] {
  return [...new Set([...from.keys(), ...to.keys()])]
    .map((path) => ({ path, before: from.get(path), after: to.get(path) }))
    .filter(({ before, after }) => before?.id !== after?.id || before?.kind !== after?.kind);
}

export async function judgeChanges(changes: readonly Change[], context: Context): Promise<Notice[]> {
  const { policy, survey } = context;
  const definitions = changes.filter(({ path }) => survey.roles.has(path));
  const tooMany = `at most ${withCommas(MAX_CHANGED_DEFINITIONS)} changed definitions`;
  return [
    ...changes.flatMap(({ path }) => {
      if (path.toLowerCase() === CONFIG_FILE) return policyChanged(path, policy);
      const reason = survey.unjudgeable.get(path);
      return reason === undefined ? [] : notJudged(path, reason);
    }),
    ...(survey.isComplete ? [] : notJudged('.', 'Symlinks and manifests lead to too many paths to follow.')),
    ...(definitions.length > MAX_CHANGED_DEFINITIONS
      ? forReview('.', {
          code: 'limit-exceeded',
          expected: tooMany,
          hint: 'None was judged. Split the change.',
        })
      : await judgeDefinitions(definitions, context)),
  ];
}

async function judgeDefinitions(
  changes: readonly Change[],
  { policy, survey, blobs, excerpt }: Context,
): Promise<Notice[]> {
  const isTooLarge = (entry: Entry | undefined): boolean => isFile(entry) && entry.size > MAX_FILE_BYTES;
  const read = async (entry: Entry | undefined): Promise<Buffer | undefined> =>
    isFile(entry) && !isTooLarge(entry) ? blobs.next(entry) : undefined;
  blobs.request(
    changes
      .flatMap(({ before, after }) => [before, after])
      .filter(isFile)
      .filter((entry) => !isTooLarge(entry)),
  );

  const notices: Notice[][] = [];
  for (const change of changes) {
    const { path: source } = change;
    const revision = { source, before: await read(change.before), after: await read(change.after) };
    const roles = [...(survey.roles.get(source)?.values() ?? [])];
    const findings = roles.flatMap((role) => judgeDefinition(revision, role, policy));
    // Beside an unread side, only an error in the other is worth saying.
    const said = [change.before, change.after].some(isTooLarge)
      ? [...findings.filter(isError), ...forReview(source, tooLarge(MAX_FILE_BYTES))]
      : findings;
    notices.push(toNotices(said, excerpt ? revision.after : undefined));
  }
  return notices.flat();
}

function isFile(entry: Entry | undefined): entry is Entry {
  return entry?.kind === 'file';
}

function policyChanged(path: string, { config }: Policy): Notice[] {
  const fault = {
    code: 'policy-changed',
    expected: 'the config as it is at base',
    hint: 'A change cannot set the rules by which it is judged. A maintainer must merge this one.',
  } as const;
  return config.policyChange === 'review' ? forReview(path, fault) : toFindings(path, '', [fault]);
}
