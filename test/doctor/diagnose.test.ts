import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ACTION, COMMIT } from '../ci/recipes.js';
import { cli } from '../support/cli.js';
import { link, tree } from '../support/tree.js';
import { diagnosed, found, GATE, ON_CHANGES, OTHER, workflow } from './support.js';

const expression = (text) => `\${{ ${text} }}`;
const SPEC = `github:o/frontmatter-decoder#${COMMIT}`;
const RUN_GATE = `npx --yes ${SPEC} gate --base origin/main`;
const checkout = (inputs) => ({ uses: 'actions/checkout@v7', with: inputs });
const toolAt = (ref) => checkout({ repository: 'o/frontmatter-decoder', ref, path: 'tool' });
const CLONE = 'git clone https://example.com/frontmatter-decoder.git tool';
const BUILT = 'node tool/dist/cli/main.cjs gate --base main';
const manifest = (spec) => ({
  'package.json': JSON.stringify({
    scripts: { fm: 'frontmatter-decoder', ci: 'npm run fm -- gate' },
    devDependencies: { 'frontmatter-decoder': spec },
  }),
});

describe('the gate', () => {
  test.each([
    [[RUN_GATE]],
    [[`npm exec --package=${SPEC} -- frontmatter-decoder gate`]],
    [[`pnpm dlx ${SPEC} gate`]],
    [[`npm i -g ${SPEC}`, 'frontmatter-decoder \\\n  gate']],
    [[`if ! verdict=$(${RUN_GATE}); then exit 1; fi`]],
    [[`fm() { npx ${SPEC} "$@"; }\nfm gate --base ${expression('github.base_ref')}`]],
    [[`FM="npx ${SPEC}"; $FM gate`]],
    [[`bash -ec '${RUN_GATE}'`]],
    [[{ run: `npx "${expression('env.TOOL')}" gate`, env: { TOOL: SPEC } }]],
    [[toolAt(COMMIT), 'npm ci --prefix tool', BUILT]],
    [[toolAt(COMMIT), { uses: './tool', with: { command: 'gate' } }]],
    [[`${CLONE} && git -C tool checkout ${COMMIT}`, BUILT]],
    [[checkout({ submodules: true }), BUILT], { '.gitmodules': 'url = ../frontmatter-decoder' }],
    [['npm ci', 'npm run ci'], manifest(SPEC)],
    [['yarn', 'yarn fm gate'], manifest(SPEC)],
    [['./ci/run gate'], { 'ci/run': `#!/bin/sh\r\nnpx ${SPEC} "$1"\r\n` }],
    [[{ run: 'bash gate.sh', 'working-directory': 'ci' }], { 'ci/gate.sh': RUN_GATE }],
    [
      [{ uses: './ci', with: { what: 'gate' } }],
      { 'ci/action.yml': `runs:\n  steps:\n    - run: npx ${SPEC} ${expression('inputs.what')}` },
    ],
  ])('is found, and pinned, in %j', (steps, files = {}) => {
    expect(found({ [GATE]: workflow(steps), ...files })).toEqual([]);
  });

  test.each([
    [['npx frontmatter-decoder gate']],
    [['npx frontmatter-decoder@0.1.0 gate']],
    [[`npx github:o/frontmatter-decoder#v1 gate --base ${COMMIT}`]],
    [[`npm i ${SPEC}`, 'npm i frontmatter-decoder', 'npx frontmatter-decoder gate']],
    [[{ uses: `o/frontmatter-decoder@${COMMIT}` }, 'npx frontmatter-decoder gate']],
    [[toolAt('main'), BUILT]],
    [[CLONE, BUILT]],
    [[BUILT]],
    [['npm ci', 'npm run ci'], manifest('^0.1.0')],
    [['npx frontmatter-decoder gate'], manifest(SPEC)],
  ])('is not pinned in %j', (steps, files = {}) => {
    expect(found({ [GATE]: workflow(steps), ...files })).toEqual(['error not-pinned']);
  });

  test.each([
    [[`# ${RUN_GATE}`]],
    [[`echo ${RUN_GATE}`]],
    [[`cat <<EOF\n${RUN_GATE}\nEOF`]],
    [[`unused() { ${RUN_GATE}; }`]],
    [[`${RUN_GATE} --help`]],
    [[{ run: RUN_GATE, if: false }]],
    [[RUN_GATE], { if: expression("github.event_name == 'push'") }],
    [[RUN_GATE], { on: { push: { branches: ['main'] }, workflow_call: null, schedule: [{ cron: '' }] } }],
  ])('does not run in %j %j', (steps, job = {}) => {
    expect(found({ [GATE]: workflow(steps, job) })).toEqual(['error no-gate']);
  });

  test("in a reusable workflow has its caller's triggers and permissions", () => {
    const called = workflow([RUN_GATE], { on: 'workflow_call', permissions: undefined });
    const calling = (permissions) => ({
      [OTHER]: called,
      [GATE]: workflow([], { uses: `./${OTHER}`, permissions }),
    });
    expect(found(calling('read-all'))).toEqual([]);
    expect(found(calling('write-all'))).toEqual(['error write-token']);
  });

  test.each([
    [`${RUN_GATE} || true`, ['warning result-ignored']],
    [`${RUN_GATE} | tee log`, ['warning result-ignored']],
    [{ run: RUN_GATE, 'continue-on-error': true }, ['warning result-ignored']],
    [{ run: `${RUN_GATE} | tee log`, shell: 'bash' }, []],
  ])('in %j gives %j', (step, findings) => expect(found({ [GATE]: workflow([step]) })).toEqual(findings));

  test.each([
    [{ ...ON_CHANGES, pull_request: { types: ['opened', 'edited'] } }, /pushed to/],
    [{ ...ON_CHANGES, pull_request: { ...ON_CHANGES.pull_request, paths: ['a'] } }, /path filter/],
    [['pull_request', 'merge_group'], /retargeted/],
  ])('misses something on %j', (on, message) => {
    expect(diagnosed({ [GATE]: workflow([RUN_GATE], { on }) }).findings).toMatchObject([
      { code: 'missing-trigger', message: expect.stringMatching(message) },
    ]);
  });
});

describe('another workflow', () => {
  const beside = (text) => found({ [GATE]: ACTION, [OTHER]: text });
  const permissions = { contents: 'write' };

  test.each([
    [{ on: 'pull_request_review', permissions }, ['error write-token']],
    [{ on: 'push', permissions }, ['error write-token']],
    [{ permissions, if: "github.ref == 'refs/heads/main' || always()" }, ['error write-token']],
    [{ permissions, if: "!(github.event_name == 'push')" }, ['error write-token']],
    [{ permissions, if: `${expression('false')}\n` }, ['error write-token']],
    [{ permissions: { 'security-events': 'write' } }, ['warning write-token']],
    [{ permissions: undefined }, ['warning write-token']],
    [{ env: { GH_TOKEN: expression('secrets.PAT') } }, ['warning write-token']],
    [{ on: { push: { tags: ['*'] }, pull_request_target: null }, permissions }, []],
    [
      { permissions, if: "success() && (github.ref == 'refs/heads/main' || github.event_name == 'push')" },
      [],
    ],
    [{ permissions, if: 'github.event.pull_request.merged == true' }, []],
  ])('with %j gives %j', (job, findings) => expect(beside(workflow([], job))).toEqual(findings));

  test.each([
    [checkout({ ref: expression('github.head_ref') }), 'error'],
    [checkout({ repository: expression('github.event.workflow_run.head_repository.full_name') }), 'error'],
    [
      { run: 'git -C . switch -d "$SHA"', env: { SHA: expression('github.event.pull_request.head.sha') } },
      'error',
    ],
    [`git fetch origin pull/${expression('github.event.number')}/head:pr\ngit merge pr`, 'error'],
    ['git fetch origin "$1"; tip=$(git rev-parse FETCH_HEAD); git worktree add x "$tip"', 'error'],
    [checkout({ ref: expression('steps.a.outputs.sha') }), 'warning'],
    [checkout({ ref: expression('github.event.pull_request.base.sha') }), undefined],
    ['git fetch origin pull/1/head:pr; git diff pr; git checkout -b "$NEW" main', undefined],
  ])('that is privileged, with %j, gives %s', (step, severity) => {
    expect(beside(workflow([step], { on: 'pull_request_target', permissions }))).toEqual(
      severity ? [`${severity} privileged-checkout`] : [],
    );
  });

  test.each([
    ['jobs: [', 'warning'],
    ['jobs: [ # frontmatter-decoder', 'error'],
    ['on: push\njobs: frontmatter-decoder', 'error'],
    [`${ACTION}---\n${ACTION}`, 'error'],
    [`${ACTION}permissions: write-all\n`, 'error'],
    [ACTION.replace('permissions:', '&a permissions:'), 'error'],
    [ACTION.replace('contents: read', 'contents: *missing'), 'error'],
    [ACTION.replace('contents: read', '<<: { contents: read }'), 'error'],
    [workflow(['echo "frontmatter-decoder']), 'error'],
    [workflow(['f() { f; f; git status; }; f']), 'warning'],
    [workflow([], { uses: `./${OTHER}` }), 'error'],
    [Buffer.from(`\uFEFF${ACTION}`, 'utf16le'), 'error'],
    [link('missing.yml'), 'error'],
  ])('that cannot be read (%#) is not verified', (text, severity) => {
    expect(beside(text)).toEqual([`${severity} not-verified`]);
  });
});

test('a byte order mark, CRLF and a leading --- change nothing but the line', () => {
  const unpinned = ACTION.replace(COMMIT, 'v1');
  const [{ line }] = diagnosed({ [GATE]: unpinned }).findings;
  const text = `\uFEFF# Comment\n---\n${unpinned}`.replaceAll('\n', '\r\n');
  expect(diagnosed({ [GATE]: text }).findings).toMatchObject([{ code: 'not-pinned', line: line + 2 }]);
});

test('an alias stands for the latest anchor of its name', () => {
  const text = `on: [pull_request]
jobs:
  a:
    permissions: &access { contents: read }
    steps: &steps
      - run: &line ${RUN_GATE}
      - &step
        run: *line
  b:
    permissions: *access
    steps: [*step]
  c:
    permissions: &access
      contents: write
  d:
    permissions: *access
    steps: *steps
`;
  const errors = diagnosed({ [GATE]: text }).findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([13, 16].map((line) => ({ code: 'write-token', line })));
});

test.each([
  ['/.github/ @a\n*.json a@example.com # Why', []],
  ['\uFEFF.github @o/team\r\n/frontmatter.config.json @a\r\n', []],
  ['workflows/ @a', ['frontmatter.config.json', '.github/CODEOWNERS']],
  ['.github/* @a\n/*.json @a', [GATE]],
  ['* @a\n**/workflows', [GATE]],
  ['*.json @a\nCODEOWNERS @a\n*.y[m]l @a\n*.YML @a\n*.yml a', [GATE]],
])('the code owners %j leave %j unowned', (owners, paths) => {
  const { findings } = diagnosed({
    [GATE]: ACTION,
    'frontmatter.config.json': '{}',
    '.github/CODEOWNERS': owners,
  });
  expect(findings).toMatchObject(paths.map((source) => ({ code: 'no-code-owner', source })));
});

test('the command finds the root, keeps names inert, and exits 1 only on an error', () => {
  const name = '.github/workflows/\x1B[2J\n::error::##[x].yml';
  const root = tree({ '.git': '', 'a/b': '', [GATE]: ACTION, [name]: '[' });
  const { status, stdout } = cli(join(root, 'a'), ['doctor']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Not verified: 1 file.*branch protection/s);
  expect(stdout).not.toMatch(/\x1B|^::|##\[/m);

  const empty = cli(tree({ '.git': '' }), ['doctor', '--format', 'json']);
  expect([empty.status, JSON.parse(empty.stdout)]).toMatchObject([1, { ok: false, gates: [] }]);
});

describe('a gate that judges nothing is none', () => {
  const ON_BASE = { pull_request_target: null };

  test.each([
    workflow([RUN_GATE], { on: ON_BASE }),
    workflow([`npx ${SPEC} gate --base HEAD`]),
    workflow([`${RUN_GATE} --head=origin/main`]),
    workflow([RUN_GATE], { if: 0 }),
    JSON.stringify({
      on: ON_CHANGES,
      jobs: { a: { if: false }, b: { needs: 'a', steps: [{ run: RUN_GATE }] } },
    }),
  ])('in %s', (text) => {
    expect(found({ [GATE]: text })).toContain('error no-gate');
  });
});

describe('beside a sound gate', () => {
  const beside = (...args) => found({ [GATE]: workflow([RUN_GATE]), [OTHER]: workflow(...args) });
  const permissions = { contents: 'write' };
  const FETCH = 'git fetch origin pull/1/head;';
  const HEAD = expression('github.event.pull_request.head.sha');

  test.each([
    `${FETCH} git checkout FETCH_HEAD^0`,
    `${FETCH} git restore --source=FETCH_HEAD .`,
    `${FETCH} git read-tree -u --reset FETCH_HEAD^{tree}`,
    `${FETCH} git branch pr FETCH_HEAD; git switch pr`,
    `${FETCH} timeout 60 git checkout FETCH_HEAD`,
    'sudo gh pr -R a/b checkout 1',
    checkout({ Ref: HEAD }),
    { uses: 'someone/cached-checkout@v1', with: { ref: HEAD } },
  ])('%j checks out the change', (step) => {
    expect(beside([step], { on: 'pull_request_target', permissions })).toEqual(['error privileged-checkout']);
  });

  test('a patch may be the change', () => {
    const found = beside(['gh pr diff 1 | git apply'], { on: 'pull_request_target', permissions });
    expect(found).toEqual(['warning privileged-checkout']);
  });

  test.each([
    [{ push: { branches: ['feature/**'] } }, ['error write-token']],
    [{ push: { branches: ['**/*'] } }, ['error write-token']],
    ['create', ['error write-token']],
    [{ push: { branches: ['main', 'release/**', 'v1.*'] } }, []],
  ])('a token that writes on %j gives %j', (on, findings) => {
    expect(beside(['make'], { on, permissions })).toEqual(findings);
  });

  test("a secret as the checkout's token may write", () => {
    expect(beside([checkout({ token: expression('secrets.PAT') })])).toEqual(['warning write-token']);
  });
});
