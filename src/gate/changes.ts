import { forReport } from '../diagnostics/excerpt.js';
import type { Result } from '../diagnostics/fault.js';
import { type Finding, isError, toFindings } from '../diagnostics/finding.js';
import { toText } from '../diagnostics/text.js';
import { withCommas } from '../diagnostics/wording.js';
import { CONFIG_FILE, type Policy } from '../workspace/policy.js';
import { MAX_FILE_BYTES } from '../workspace/read.js';
import type { ChangedPath, Leaf } from './folders.js';
import { forReview, judgeDefinition, notJudged } from './judge.js';
import type { Objects } from './objects.js';
import { MAX_CHANGED_DEFINITIONS, type Stakes } from './stakes.js';

export interface Context {
  readonly policy: Policy;
  readonly stakes: Stakes;
  readonly objects: Objects;
  readonly excerpt: boolean;
}

export function judgeChanges(changes: readonly ChangedPath[], context: Context): Finding[] {
  const { policy, stakes } = context;
  const tooMany = `at most ${withCommas(MAX_CHANGED_DEFINITIONS)} changed definitions`;
  return [
    ...changes.flatMap(({ path }) => {
      const source = policy.sourceOf(path);
      if (source.toLowerCase() === CONFIG_FILE) return policyChanged(source, policy);
      const reason = stakes.unjudgeable.get(path);
      return reason === undefined ? [] : notJudged(source, reason);
    }),
    ...(stakes.isComplete ? [] : notJudged('.', 'Symlinks lead to too many paths to follow.')),
    ...(stakes.roles.size > MAX_CHANGED_DEFINITIONS
      ? forReview('.', {
          code: 'limit-exceeded',
          expected: tooMany,
          hint: 'None was judged. Split the change.',
        })
      : judgeDefinitions(
          changes.filter(({ path }) => stakes.roles.has(path)),
          context,
        )),
  ];
}

function judgeDefinitions(
  changes: readonly ChangedPath[],
  { policy, stakes, objects, excerpt }: Context,
): Finding[] {
  const isFile = (leaf: Leaf | undefined): leaf is Leaf => leaf?.kind === 'file';
  const read = (leaf: Leaf | undefined): Result<string> | undefined => {
    const content = isFile(leaf) ? objects.read(leaf.id, MAX_FILE_BYTES) : undefined;
    return content?.ok ? toText(content.value) : content;
  };
  objects.announce(
    changes.flatMap(({ before, after }) => [before, after].filter(isFile).map(({ id }) => id)),
  );

  return changes.flatMap((change) => {
    const [source, before, after] = [policy.sourceOf(change.path), read(change.before), read(change.after)];
    const findings = (stakes.roles.get(change.path) ?? []).flatMap((role) =>
      judgeDefinition({ source, before, after }, role, policy.levels),
    );
    const tooLarge = [before, after]
      .flatMap((side) => (side?.ok === false ? side.faults : []))
      .find(({ code }) => code === 'limit-exceeded');
    // Beside an unread side, only an error in the other is worth saying.
    const said = tooLarge ? [...findings.filter(isError), ...forReview(source, tooLarge)] : findings;
    return forReport(said, excerpt && after?.ok ? after.value : undefined);
  });
}

function policyChanged(source: string, { config }: Policy): Finding[] {
  const fault = {
    code: 'policy-changed',
    expected: 'the config as it is at base',
    hint: 'A change cannot set the rules by which it is judged. A maintainer must merge this one.',
  } as const;
  return config.policyChange === 'review' ? forReview(source, fault) : toFindings(source, '', [fault]);
}
