// Decides whether the gate can be trusted in a repository.
//
// A risk that certainly lets someone past the gate is an error in any workflow. One that only may, such as a token
// with unknown permissions, is an error in a workflow that runs the gate and a warning in the others.
import type { Severity } from '../core/diagnostics/fault.js';
import { checkoutsOfChange } from './checkouts.js';
import { withoutOwner } from './code-owners.js';
import { readWorkflow } from './github.js';
import { GITLAB_FILE, readGitLabPipeline } from './gitlab.js';
import { type Pipeline, type Place, type Step, type Trigger, unreadFile } from './pipeline.js';
import {
  CHECKS_OUT_CHANGE,
  grantedToken,
  MAY_CHECK_OUT_CHANGE,
  MISSING_TRIGGER,
  NO_CODE_OWNER,
  NO_GATE,
  NOT_PINNED,
  NOT_SEEN,
  notVerified,
  type Problem,
  RESULT_IGNORED,
  UNKNOWN_TOKEN,
  type Wording,
} from './problems.js';
import type { Repository } from './repository.js';
import { judgesChange, mentionsTool, subcommandOf, unpinnedSteps } from './tool.js';

const WORKFLOWS = '.github/workflows';
const CONFIG_FILE = 'frontmatter.config.json';

/** With one of these a token can merge, approve, rewrite the gate's comment or forge its result. */
const SCOPES_OVER_GATE = [
  'write-all',
  'contents',
  'pull-requests',
  'issues',
  'checks',
  'statuses',
  'actions',
];

export interface Diagnosis {
  /** There is no error. */
  readonly ok: boolean;
  /** Where the gate runs. It is protected if the author of a change cannot edit that run. */
  readonly gates: readonly (Place & { readonly protected: boolean })[];
  readonly findings: readonly Problem[];
  readonly notSeen: readonly string[];
}

export function diagnose(repository: Repository): Diagnosis {
  const pipelines = readPipelines(repository);
  const gates = pipelines.flatMap(gatesIn);
  const findings = [
    ...(gates.length === 0 ? [problem('error', NO_GATE)] : []),
    ...pipelines.flatMap((pipeline) => risksIn(pipeline, repository)),
    ...gates
      .filter((gate) => gate.isFailureIgnored)
      .map(({ place }) => problem('warning', RESULT_IGNORED, place)),
    ...missingTriggers(gates),
    ...missingOwners(gates, repository),
  ];
  const isError = ({ severity }: Problem): boolean => severity === 'error';
  return {
    ok: !findings.some(isError),
    gates: distinct(gates.map(({ place, triggers }) => ({ ...place, protected: triggers.some(isFromBase) }))),
    findings: distinct([...findings.filter(isError), ...findings.filter((each) => !isError(each))]),
    notSeen: NOT_SEEN,
  };
}

function readPipelines(repository: Repository): Pipeline[] {
  const listed = repository.list(WORKFLOWS);
  const workflows = listed.ok
    ? listed.value.filter((path) => /\.ya?ml$/.test(path)).map((path) => readWorkflow(repository, path))
    : [{ jobs: [], unread: [unreadFile(WORKFLOWS, undefined, listed.faults[0])] }];
  if (!repository.has(GITLAB_FILE)) return workflows;

  // All of a GitLab project's jobs share one file, so each is judged as a workflow of its own.
  const { jobs, unread } = readGitLabPipeline(repository);
  return [...workflows, { jobs: [], unread }, ...jobs.map((job) => ({ jobs: [job], unread: [] }))];
}

function gatesIn({ jobs }: Pipeline): Step[] {
  return jobs.flatMap((job) =>
    job.steps.filter(
      (step) =>
        step.triggers.length > 0 &&
        subcommandOf(step, job) === 'gate' &&
        // Once the job has checked the change out, HEAD is the change. That checkout is a finding of its own.
        (judgesChange(step) || checkoutsOfChange(job).length > 0),
    ),
  );
}

function risksIn(pipeline: Pipeline, repository: Repository): Problem[] {
  const runsGate = gatesIn(pipeline).length > 0;
  const level = (isCertain: boolean): Severity => (isCertain || runsGate ? 'error' : 'warning');

  const unread = pipeline.unread.map(({ place, expected, text }) =>
    problem(level(text === undefined || mentionsTool(text)), notVerified(expected), place),
  );
  const inJobs = pipeline.jobs.flatMap((job) => {
    const { writes, triggers, place, usesSecrets } = job;
    const holdsToken = writes.length > 0 && !triggers.every(isFromBase);
    const overGate =
      typeof writes === 'string' ? [] : SCOPES_OVER_GATE.filter((scope) => writes.includes(scope));
    const tokenWording = typeof writes === 'string' ? UNKNOWN_TOKEN[writes] : grantedToken(overGate);
    const isPrivileged = writes.length > 0 || usesSecrets;
    return [
      ...(holdsToken ? [problem(level(overGate.length > 0), tokenWording, place)] : []),
      ...checkoutsOfChange(job).map(({ step, isCertain }) =>
        problem(
          level(isCertain && isPrivileged),
          isCertain ? CHECKS_OUT_CHANGE : MAY_CHECK_OUT_CHANGE,
          step.place,
        ),
      ),
      ...unpinnedSteps(job, repository).map((step) => problem('error', NOT_PINNED, step.place)),
    ];
  });
  return [...unread, ...inJobs];
}

/** One gate that has a trigger is enough, so that the merge queue may have a workflow of its own. */
function missingTriggers(gates: readonly Step[]): Problem[] {
  const onGitHub = gates.filter(({ files }) => files[0] !== GITLAB_FILE);
  const source = onGitHub[0]?.files[0];
  if (!source) return [];
  const triggers = onGitHub.flatMap((gate) => gate.triggers);
  const runsOn = (type: string): boolean => triggers.some(({ types }) => types?.includes(type));
  const onPullRequests = triggers.filter(({ types }) => types);
  return [
    !(runsOn('opened') && runsOn('synchronize')) && MISSING_TRIGGER.pullRequest,
    onPullRequests.length > 0 && !runsOn('edited') && MISSING_TRIGGER.edited,
    onPullRequests.length > 0 &&
      onPullRequests.every(({ hasPathFilter }) => hasPathFilter) &&
      MISSING_TRIGGER.paths,
    !triggers.some(({ event }) => event === 'merge_group') && MISSING_TRIGGER.mergeGroup,
  ].flatMap((wording) => (wording ? [problem('warning', wording, { source })] : []));
}

function missingOwners(gates: readonly Step[], repository: Repository): Problem[] {
  const files = [
    ...gates.flatMap((gate) => gate.files),
    ...(repository.has(CONFIG_FILE) ? [CONFIG_FILE] : []),
  ];
  if (files.length === 0) return [];
  const forge = files[0] === GITLAB_FILE ? 'gitlab' : 'github';
  return withoutOwner(repository, forge, files).map((source) =>
    problem('warning', NO_CODE_OWNER, { source }),
  );
}

function isFromBase({ definedBy }: Trigger): boolean {
  return definedBy === 'base';
}

function problem(severity: Severity, { code, message, hint }: Wording, place?: Place): Problem {
  return { code, severity, ...place, message, hint };
}

/** A file that several jobs call gives the same result for each. */
function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
