// The parts of GitHub's workflow and action files that doctor reads. Other keys are ignored.
import { decoder, invalidType, type TypeOf } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { ANY } from '../core/decoders/shape.js';
import { succeed } from '../core/diagnostics/fault.js';
import { located } from './yaml.js';

const nothing = decoder('no value', ANY, (node) =>
  node.kind === 'scalar' && node.value === null ? succeed(undefined) : invalidType(node, 'no value'),
);
const text = D.union(
  D.scalarText,
  D.map(nothing, () => ''),
);
const names = D.union(
  D.array(text),
  D.map(text, (name) => [name]),
);

/** An expression may stand for the whole map, whose entries are then unknown. */
const values = D.union(
  D.record(text),
  D.map(text, (): Record<string, string> => ({})),
);
const inputs = D.union(D.record(D.union(D.struct({ default: text }), nothing)), nothing);
const permissions = D.union(D.literal('read-all', 'write-all'), D.record(D.literal('read', 'write', 'none')));
const defaults = D.struct({ run: D.struct({ shell: text, 'working-directory': text }) });

const FILTERS = D.struct({
  types: names,
  branches: names,
  'branches-ignore': names,
  tags: names,
  'tags-ignore': names,
  paths: names,
  'paths-ignore': names,
  inputs,
});

const STEP = located(
  D.struct({
    if: text,
    uses: text,
    with: values,
    run: text,
    shell: text,
    env: values,
    'working-directory': text,
    'continue-on-error': text,
  }),
);

const JOB = located(
  D.struct({
    if: text,
    needs: names,
    permissions,
    env: values,
    defaults,
    steps: D.array(STEP),
    'continue-on-error': text,
    uses: text,
    with: values,
    secrets: values,
  }),
);

export const WORKFLOW = D.struct({
  on: D.required(
    D.union(
      // `schedule` has a list, and most events have no value.
      D.record(
        D.union(
          FILTERS,
          nothing,
          D.map(D.array(D.struct({})), () => undefined),
        ),
      ),
      D.map(names, (events) => Object.fromEntries(events.map((event) => [event, undefined]))),
    ),
  ),
  permissions,
  env: values,
  defaults,
  jobs: D.required(D.record(JOB)),
});

export const ACTION = D.struct({ inputs, runs: D.required(D.struct({ steps: D.array(STEP) })) });

export type WorkflowSyntax = TypeOf<typeof WORKFLOW>;
export type JobSyntax = TypeOf<typeof JOB>;
export type StepSyntax = TypeOf<typeof STEP>;
export type Filters = TypeOf<typeof FILTERS>;
export type DeclaredInputs = TypeOf<typeof inputs>;
export type Permissions = TypeOf<typeof permissions>;
