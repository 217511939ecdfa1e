// What doctor can report. A message says what is wrong, and its hint how to fix it. Neither holds a file's text.
import type { Severity } from '../core/diagnostics/fault.js';
import type { Place } from './pipeline.js';

export interface Wording {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export interface Problem extends Wording, Partial<Place> {
  readonly severity: Severity;
}

export const NO_GATE: Wording = {
  code: 'no-gate',
  message: 'No job was found that runs the gate on a change.',
  hint: 'Add a workflow from docs/ci.md, or run "frontmatter-decoder gate" in a job that a pull request starts.',
};

export const notVerified = (expected: string): Wording => ({
  code: 'not-verified',
  message: 'This file is not verified, because doctor cannot read all of it.',
  hint: `Change it so that doctor can. It expected ${expected}.`,
});

/** `scopes` are those of our own table with which a token gets past the gate. */
export const grantedToken = (scopes: readonly string[]): Wording => ({
  code: 'write-token',
  message:
    scopes.length > 0
      ? `The author of a change can edit this job, and its token can write (${scopes.join(', ')}). With it they could merge, approve or forge the gate's result.`
      : 'The author of a change can edit this job, and its token can write, though not to anything that the gate relies on.',
  hint: 'Give it only "read" permissions, and write from a pull_request_target or workflow_run workflow.',
});

export const UNKNOWN_TOKEN = {
  'default-token': {
    code: 'write-token',
    message:
      'The author of a change can edit this job, and its token may write, since it sets no permissions.',
    hint: 'Add "permissions: { contents: read }" to the job or its workflow.',
  },
  'secret-token': {
    code: 'write-token',
    message: 'The author of a change can edit this job, and it holds a secret token that may write.',
    hint: 'Use that token only in a job whose definition comes from the protected branch.',
  },
} satisfies Record<string, Wording>;

export const CHECKS_OUT_CHANGE: Wording = {
  code: 'privileged-checkout',
  message: "This job runs with the base branch's privileges, and checks out the change.",
  hint: 'Check out the base branch only. The gate needs no more than a "git fetch" of the change.',
};

export const MAY_CHECK_OUT_CHANGE: Wording = {
  ...CHECKS_OUT_CHANGE,
  message:
    "This job runs with the base branch's privileges, and checks out a computed ref that may be the change.",
};

export const NOT_PINNED: Wording = {
  code: 'not-pinned',
  message: 'This step does not pin frontmatter-decoder to a commit, so the tool can change without a review.',
  hint: 'Name a full commit ID: after "@" in "uses", after "#" in a git URL, or as the "ref" of its checkout.',
};

export const RESULT_IGNORED: Wording = {
  code: 'result-ignored',
  message: 'This job goes on when the gate fails.',
  hint: 'Unless a later step acts on the verdict, remove "continue-on-error" or "|| true", and set pipefail for a pipe.',
};

const missingTrigger = (message: string, hint: string): Wording => ({
  code: 'missing-trigger',
  message,
  hint,
});

export const MISSING_TRIGGER = {
  pullRequest: missingTrigger(
    'The gate does not run each time a pull request is opened or pushed to.',
    'Run it on pull_request or pull_request_target, with "opened" and "synchronize" among the types.',
  ),
  edited: missingTrigger(
    'A pull request that is retargeted to another branch keeps its old result.',
    'Set "types: [opened, synchronize, reopened, edited]" on the trigger.',
  ),
  paths: missingTrigger(
    'A path filter lets some pull requests skip the gate.',
    'Remove "paths" and "paths-ignore": a hook can run a script from anywhere in the repository.',
  ),
  mergeGroup: missingTrigger('The gate would not run in a merge queue.', 'Add the merge_group trigger.'),
};

export const NO_CODE_OWNER: Wording = {
  code: 'no-code-owner',
  message: 'The gate depends on this file, and it has no code owner.',
  hint: "Give it an owner in CODEOWNERS, and require that owner's review on the protected branch.",
};

export const NOT_SEEN = [
  'branch protection: whether the check and reviews by code owners are required, and who may bypass them',
  "GitHub's or GitLab's settings: default token permissions, who can read secrets, and whether the code owners exist",
  'what other actions, programs and included pipelines do, and the workflows of other branches',
];
