import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml-stable';
import { repository } from '../support/repository.js';
import { tree } from '../support/tree.js';

export const action = parse(readFileSync('action.yml', 'utf8'));
const step = action.runs.steps.find(({ id }) => id === 'run');

/** Runs the step as GitHub's runner would. A default that comes from the event is empty unless it is given. */
export async function run(workspace, inputs = {}, event = {}) {
  const fill = (value) =>
    value.replace(
      /\${{ inputs\.(\S+) }}/,
      (_, name) => inputs[name] ?? action.inputs[name].default?.replace(/^\$.*/, '') ?? '',
    );
  const temporary = tree({ output: '', summary: '' });
  const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd: join(workspace, fill(step['working-directory'])),
    env: {
      PATH: process.env.PATH,
      GITHUB_ACTION_PATH: resolve('.'),
      GITHUB_OUTPUT: join(temporary, 'output'),
      GITHUB_STEP_SUMMARY: join(temporary, 'summary'),
      RUNNER_TEMP: temporary,
      ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)])),
      ...event,
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const files = stdout.match(/(?<=^::\w+ file=)[^,]+/gm) ?? [];
  const [output, summary] = ['output', 'summary'].map((name) => readFileSync(join(temporary, name), 'utf8'));
  return { status, stdout, stderr, files, output, summary };
}

/** A clone of one commit of `branch`, as actions/checkout makes it. */
export function pullRequest(files, changes, branch = 'change') {
  const { root, git, commit } = repository(files);
  const base = git('rev-parse', 'HEAD');
  commit();
  const head = commit(changes);
  const workspace = tree();
  git('clone', '--quiet', '--depth=1', '--branch', branch, `file://${root}`, workspace);
  return { workspace, base, head };
}
