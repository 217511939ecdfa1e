// Finds the steps that put a change's files on the runner. Fetching its commits, as the gate needs, is not that.
import { type Job, programOf, type Step } from './pipeline.js';
import { isCheckout, isCheckoutOfTool } from './tool.js';

/** A ref, a commit or a repository that the author of a change controls. */
const OF_CHANGE =
  /\bhead[._](?:sha|ref|repo|branch|commit)|headRef|(?:pull|merge-requests)\/\S+\/(?:head|merge)|refs\/pull\/|merge_commit_sha/i;

/** On the events whose workflow comes from the base branch, these values are the base's too. */
const OF_BASE =
  /%github\.(?:sha|ref|ref_name|base_ref|repository|repository_owner|workflow_sha|event\.(?:pull_request\.base\.[\w.]+|repository\.\w+))%|\$\{?(?:GITHUB_(?:SHA|REF|BASE_REF|REPOSITORY)|CI_DEFAULT_BRANCH|CI_COMMIT_SHA)\b/g;

const WRITES_FILES =
  /^(?:checkout|switch|restore|reset|merge|rebase|cherry-pick|pull|worktree|read-tree|archive|clone)$/;

const FORGE_CLIENT = /^(?:gh|glab|hub)$/;

export interface Checkout {
  readonly step: Step;
  /** False if the ref is computed when the job runs, and so may or may not be the change's. */
  readonly isCertain: boolean;
}

export function checkoutsOfChange({ steps }: Job): Checkout[] {
  /** The local names that a fetch has given to the change. */
  const fetched: string[] = [];
  const isChange = (ref: string): boolean =>
    OF_CHANGE.test(ref) || ref.split(/[\s()^~:]/).some((word) => fetched.includes(word));

  return steps.flatMap((step) => {
    if (!step.triggers.some(({ definedBy }) => definedBy === 'base')) return [];
    const { subcommand, operands } = asGitCommand(step);
    if (subcommand === 'pr checkout') return [{ step, isCertain: true }];
    // A patch is rarely in the base branch, and we cannot tell where it comes from.
    if (subcommand === 'apply' || subcommand === 'am') return [{ step, isCertain: false }];
    if (/^(?:branch|tag|update-ref)$/.test(subcommand) && operands.some(isChange))
      fetched.push(operands[0]?.replace(/^refs\/\w+\//, '') ?? '');
    if (subcommand === 'fetch' && operands.some((ref) => isChange(ref) || isComputed(ref))) {
      const destinations = operands.flatMap((refspec) => refspec.split(':').slice(1));
      fetched.push('FETCH_HEAD', ...destinations.flatMap((ref) => [ref, ref.replace(/^refs\/\w+\//, '')]));
    }
    if (!WRITES_FILES.test(subcommand)) return [];
    const isCertain = operands.some(isChange);
    return isCertain || operands.some(isComputed) ? [{ step, isCertain }] : [];
  });
}

function isComputed(ref: string): boolean {
  return /[$%`]/.test(ref.replace(OF_BASE, ''));
}

/** In `sudo git …` or `timeout 60 gh …`, the command starts at the word that names the client. */
function withoutLauncher(words: readonly string[]): readonly string[] {
  if (!/^(?:command|env|exec|nice|nohup|sudo|timeout|xargs)$/.test(programOf(words))) return words;
  return words.slice(
    words.findIndex((word) => programOf([word]) === 'git' || FORGE_CLIENT.test(programOf([word]))),
  );
}

/** Gives `actions/checkout`, `gh`, `glab` and `git` one form. */
function asGitCommand(step: Step): { subcommand: string; operands: readonly string[] } {
  if ('uses' in step && isCheckout(step) && !isCheckoutOfTool(step)) {
    return { subcommand: 'checkout', operands: [step.inputs.ref ?? '', step.inputs.repository ?? ''] };
  }
  const words = 'words' in step ? withoutLauncher(step.words) : [];
  if (
    FORGE_CLIENT.test(programOf(words)) &&
    /\b(?:pr|mr) (?:.* )?(?:checkout|co)(?: |$)/.test(words.join(' '))
  ) {
    return { subcommand: 'pr checkout', operands: [] };
  }
  if (programOf(words) !== 'git') return { subcommand: '', operands: [] };

  // The values of these options are folders, settings, messages and new branches, not refs to check out.
  const [subcommand = '', ...operands] = words
    .map((word) => word.replace(/^--source=/, ''))
    .filter((word, at) => at > 0 && !word.startsWith('-') && !/^-[CcbBm]$/.test(words[at - 1] ?? ''));
  // A clone's last operand may be a folder, and its branch is an option.
  if (subcommand !== 'clone') return { subcommand, operands };
  return { subcommand, operands: words.filter((word) => word === operands[0] || OF_CHANGE.test(word)) };
}
