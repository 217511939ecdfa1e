// Reads the jobs that `.gitlab-ci.yml` writes out itself. It follows neither `include` nor `extends`.
import { decoder, run, type TypeOf } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { ANY } from '../core/decoders/shape.js';
import { succeed } from '../core/diagnostics/fault.js';
import { type Job, type Pipeline, type Unread, unreadFile } from './pipeline.js';
import type { Repository } from './repository.js';
import { readCommands } from './scripts.js';
import { decodeYaml, lineAt, located } from './yaml.js';

export const GITLAB_FILE = '.gitlab-ci.yml';

const KEYWORDS =
  /^(?:\..*|default|include|stages|workflow|image|services|cache|before_script|after_script)$/s;

/** A condition that holds only in a pipeline of a protected branch. */
const ON_PROTECTED_BRANCH =
  /\$CI_COMMIT_(?:(?:BRANCH|REF_NAME) *== *(?:\$CI_DEFAULT_BRANCH\b|["'](?:main|master)["'])|REF_PROTECTED *== *["']true)/;

const lines = D.union(D.string, D.array(D.union(D.string, D.array(D.string))));
const variables = D.record(
  D.union(
    D.scalarText,
    D.map(D.struct({ value: D.scalarText }), ({ value = '' }) => value),
  ),
);

const JOB = located(
  D.struct({
    rules: D.array(D.struct({ if: D.string, when: D.string })),
    variables,
    before_script: lines,
    script: lines,
    allow_failure: D.union(D.boolean, D.struct({})),
  }),
);

/** Jobs stand at the top level, beside the keywords. */
const JOBS = decoder('a map', ANY, (node) => {
  if (node.kind !== 'map') return succeed({});
  const pairs = node.pairs.filter(({ key }) => key !== 'variables' && !KEYWORDS.test(key));
  return run(D.record(JOB), { ...node, pairs });
});

export function readGitLabPipeline(repository: Repository): Pipeline {
  const file = repository.read(GITLAB_FILE);
  if (!file.ok) return { jobs: [], unread: [unreadFile(GITLAB_FILE, undefined, file.faults[0])] };
  const text = file.value;
  // A pipeline's inputs are declared in a document of their own, before the jobs.
  const spec = text.search(/^spec:/m);
  const start = spec < 0 ? 0 : text.indexOf('\n---', spec) + 1;
  const globals = decodeYaml(D.struct({ variables }), text, start);
  const jobs = globals.ok ? decodeYaml(JOBS, text, start) : globals;
  if (!jobs.ok) return { jobs: [], unread: [unreadFile(GITLAB_FILE, text, jobs.faults[0])] };

  const unread: Unread[] = [];
  const readJob = (job: TypeOf<typeof JOB>): Job => {
    const place = { source: GITLAB_FILE, line: lineAt(text, job.offset) };
    const isProtected = job.rules?.every(
      ({ if: condition = '', when }) =>
        when === 'never' || (ON_PROTECTED_BRANCH.test(condition) && !condition.includes('||')),
    );
    const triggers = [{ event: 'pipeline', definedBy: isProtected ? 'base' : 'change' } as const];
    const script = [job.before_script ?? [], job.script ?? []].flat(2).join('\n');
    const commands = readCommands(repository, script, {
      place,
      triggers,
      files: [GITLAB_FILE],
      isFailureIgnored: job.allow_failure === true,
      folder: '.',
      variables: { ...(globals.ok && globals.value.variables), ...job.variables, CI_PROJECT_DIR: '.' },
      pipefail: true,
    });
    unread.push(...commands.unread);
    const usesSecrets = /PRIVATE-TOKEN|GITLAB_TOKEN|Authorization:/i.test(JSON.stringify(job));
    return { place, triggers, writes: usesSecrets ? 'secret-token' : [], usesSecrets, steps: commands.steps };
  };
  return { jobs: Object.values<TypeOf<typeof JOB>>(jobs.value).map(readJob), unread };
}
