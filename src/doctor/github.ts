// Reads a GitHub workflow, with the reusable workflows and composite actions that it calls in the same repository.

import { posix } from 'node:path';
import type { Decoder } from '../core/decoders/core.js';
import { mayRun } from './conditions.js';
import {
  ACTION,
  type DeclaredInputs,
  type Filters,
  type JobSyntax,
  type Permissions,
  type StepSyntax,
  WORKFLOW,
} from './github-syntax.js';
import {
  type Job,
  MAX_CALLS,
  type Pipeline,
  type Step,
  type Trigger,
  type Unread,
  unreadFile,
} from './pipeline.js';
import type { Repository } from './repository.js';
import { readCommands } from './scripts.js';
import { isCheckout, isToolAction } from './tool.js';
import { decodeYaml, lineAt } from './yaml.js';

/** The events about a change, by where GitHub takes the workflow from. */
const DEFINED_BY = new Map<string, Trigger['definedBy']>([
  ['pull_request', 'change'],
  ['pull_request_review', 'change'],
  ['pull_request_review_comment', 'change'],
  ['merge_group', 'change'],
  ['push', 'change'],
  ['create', 'change'],
  ['pull_request_target', 'base'],
  ['issue_comment', 'base'],
  ['workflow_run', 'base'],
]);

const DEFAULT_TYPES = ['opened', 'synchronize', 'reopened'];

/** Any secret but the job's own token. */
const SECRET = /\bsecrets\.(?!GITHUB_TOKEN\b)/i;

type Values = Readonly<Record<string, string>>;

/** What a job or a step inherits from around it. */
interface Scope {
  /** The file that is being read. */
  readonly source: string;
  readonly text: string;
  readonly files: readonly string[];
  readonly triggers: readonly Trigger[];
  readonly env: Values;
  readonly inputs: Values;
  readonly permissions?: Permissions | undefined;
  readonly defaults?: Pick<StepSyntax, 'shell' | 'working-directory'>;
  readonly isFailureIgnored?: boolean;
}

type Caller = Omit<Scope, 'source' | 'text'>;

export function readWorkflow(repository: Repository, path: string): Pipeline {
  const unread: Unread[] = [];
  let calls = 0;

  function open<T>(source: string, reader: Decoder<T>): { text: string; syntax: T } | undefined {
    if (++calls > MAX_CALLS) {
      const expected = `at most ${MAX_CALLS} calls of local actions and workflows`;
      if (calls === MAX_CALLS + 1) unread.push({ place: { source: path }, expected, text: undefined });
      return undefined;
    }
    const text = repository.read(source);
    const decoded = text.ok ? decodeYaml(reader, text.value) : text;
    if (text.ok && decoded.ok) return { text: text.value, syntax: decoded.value };
    if (!decoded.ok) unread.push(unreadFile(source, text.ok ? text.value : undefined, decoded.faults[0]));
    return undefined;
  }

  function jobsIn(source: string, caller?: Caller): Job[] {
    const file = open(source, WORKFLOW);
    if (!file) return [];
    const { on, permissions = caller?.permissions, env, defaults, jobs } = file.syntax;
    const scope: Scope = {
      source,
      text: file.text,
      files: [...(caller?.files ?? []), source],
      triggers:
        caller?.triggers ?? Object.entries(on).flatMap(([event, filters]) => triggerOf(event, filters)),
      inputs: { ...defaultsOf(on.workflow_call?.inputs), ...caller?.inputs },
      env: {},
      permissions,
      defaults: { ...defaults?.run },
    };
    return Object.values(jobs).flatMap((job) => {
      // GitHub skips a job if it needs a skipped one, unless its own condition has a status check such as `always()`.
      const needed = /\b(?:always|cancelled|failure)\(/i.test(job.if ?? '') ? [] : (job.needs ?? []);
      const triggers = scope.triggers.filter((trigger) =>
        needed.every((name) => mayRun(jobs[name]?.if, trigger)),
      );
      return readJob(job, { ...scope, triggers, env: fillAll(env, scope) });
    });
  }

  function readJob(job: JobSyntax, outer: Scope): Job[] {
    const scope: Scope = {
      ...enter(job, outer),
      permissions: job.permissions ?? outer.permissions,
      defaults: { ...outer.defaults, ...job.defaults?.run },
    };
    if (job.uses?.startsWith('./')) {
      return jobsIn(posix.normalize(job.uses), { ...scope, inputs: fillAll(job.with, scope) });
    }
    const writes = writesOf(scope.permissions);
    return [
      {
        place: { source: scope.source, line: lineAt(scope.text, job.offset) },
        triggers: scope.triggers,
        writes: hasSecretToken(job, scope.env) && writes.length === 0 ? 'secret-token' : writes,
        usesSecrets: SECRET.test(JSON.stringify([scope.env, job])),
        steps: (job.steps ?? []).flatMap((step) => readStep(step, scope)),
      },
    ];
  }

  function readStep(step: StepSyntax, outer: Scope): Step[] {
    const scope = enter(step, outer);
    const { source, triggers, files, isFailureIgnored = false } = scope;
    const context = {
      place: { source, line: lineAt(scope.text, step.offset) },
      triggers,
      files,
      isFailureIgnored,
    };
    if (step.uses !== undefined) {
      // GitHub ignores the case of an input's name. We look names up in lower case, and a local action as they are typed.
      const given = Object.entries(fillAll(step.with, scope));
      const inputs = Object.fromEntries(
        given.flatMap(([name, value]) => [
          [name.toLowerCase(), value],
          [name, value],
        ]),
      );
      return [
        { ...context, uses: step.uses, inputs },
        ...stepsOfLocalAction(step.uses, { ...scope, inputs }),
      ];
    }
    const { shell, 'working-directory': folder = '.' } = { ...scope.defaults, ...step };
    const script = readCommands(repository, fill(step.run ?? '', scope), {
      ...context,
      folder: fill(folder, scope),
      variables: { ...scope.env, GITHUB_WORKSPACE: '.', GITHUB_ACTION_PATH: posix.dirname(source) },
      pipefail: shell === 'bash' || shell?.includes('pipefail') === true,
    });
    unread.push(...script.unread);
    return script.steps;
  }

  function stepsOfLocalAction(uses: string, caller: Caller): Step[] {
    if (!uses.startsWith('./') || isToolAction(uses)) return [];
    const source = ['action.yml', 'action.yaml']
      .map((name) => posix.join(uses, name))
      .find((each) => repository.has(each));
    const file = source && open(source, ACTION);
    if (!source || !file) return [];
    const inputs = { ...defaultsOf(file.syntax.inputs), ...caller.inputs };
    const scope = {
      ...caller,
      source,
      text: file.text,
      files: [...caller.files, source],
      inputs,
      defaults: {},
    };
    return (file.syntax.runs.steps ?? []).flatMap((step) => readStep(step, scope));
  }

  return { jobs: jobsIn(path), unread };
}

function triggerOf(event: string, filters: Filters = {}): Trigger[] {
  const definedBy = DEFINED_BY.get(event);
  if (!definedBy || (event === 'push' && !isOnUnprotectedBranch(filters))) return [];
  if (event !== 'pull_request' && event !== 'pull_request_target') return [{ event, definedBy }];
  const hasPathFilter = Boolean(filters.paths ?? filters['paths-ignore']);
  return [{ event, definedBy, types: filters.types ?? DEFAULT_TYPES, hasPathFilter }];
}

/** Branches that are listed by name, and those of releases, are taken to be protected. A filter for tags alone leaves out all branches. */
function isOnUnprotectedBranch({ branches, ...others }: Filters): boolean {
  if (branches) return branches.some((pattern) => /^(?!!|release|stable|v?[\d[]).*\*/.test(pattern));
  return Boolean(others['branches-ignore']) || !(others.tags ?? others['tags-ignore']);
}

/** Whether a secret is given to a checkout, or stands where programs look for GitHub's token. */
function hasSecretToken({ steps = [] }: JobSyntax, env: Values): boolean {
  const named = [env, ...steps.flatMap((step) => [step.env, step.with])]
    .flatMap((values) => Object.entries(values ?? {}))
    .flatMap(([name, value]) => (/^(?:gh|github)[_-]token$/i.test(name) ? value : []));
  const ofCheckouts = steps.flatMap(
    ({ uses = '', with: inputs }) => (isCheckout({ uses }) && inputs?.token) || [],
  );
  return [...named, ...ofCheckouts].some((token) => SECRET.test(token));
}

function writesOf(permissions: Permissions | undefined): Job['writes'] {
  if (permissions === undefined) return 'default-token';
  if (typeof permissions === 'string') return permissions === 'write-all' ? [permissions] : [];
  return Object.keys(permissions).filter((scope) => permissions[scope] === 'write');
}

/** Applies the keys that a job and a step have in common. */
function enter(part: JobSyntax | StepSyntax, outer: Scope): Scope {
  return {
    ...outer,
    triggers: outer.triggers.filter((trigger) => mayRun(part.if, trigger)),
    env: { ...outer.env, ...fillAll(part.env, outer) },
    isFailureIgnored: outer.isFailureIgnored || part['continue-on-error'] === 'true',
  };
}

function defaultsOf(inputs: DeclaredInputs): Values {
  return Object.fromEntries(
    Object.entries(inputs ?? {}).map(([name, input]) => [name, input?.default ?? '']),
  );
}

function fillAll(values: Values | undefined, scope: Scope): Values {
  return Object.fromEntries(
    Object.entries(values ?? {}).map(([name, value]) => [name, fill(value, scope).slice(0, 4096)]),
  );
}

/** Fills in the expressions whose value the files give. Any other becomes one shell word, such as `%github.sha%`. */
function fill(text: string, { env, inputs, source }: Scope): string {
  const contexts: Readonly<Record<string, Values>> = {
    env,
    inputs,
    github: { workspace: '.', action_path: posix.dirname(source) },
  };
  return text.replace(/\$\{\{((?:(?!\$\{\{).)*?)\}\}/gs, (_, inner: string) => {
    const [, context = '', name = ''] = /^(env|inputs|github)\.([\w-]+)$/.exec(inner.trim()) ?? [];
    const values = contexts[context] ?? {};
    return (
      (Object.hasOwn(values, name) ? values[name] : undefined) ??
      `%${inner.trim().replace(/[^\w./-]+/g, ',')}%`
    );
  });
}
