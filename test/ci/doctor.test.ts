import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments, stringify } from 'yaml-stable';
import { firstDifference } from '../../src/ci/compare.js';
import { diagnose } from '../../src/ci/diagnose.js';
import { Repository } from '../../src/ci/repository.js';
import { diskTree } from '../../src/trees/disk.js';
import { cli } from '../support/cli.js';
import { link, tree } from '../support/tree.js';
import { ACTION, COMMIT, GITLAB, GITLAB_SIMPLE, PROTECTED } from './recipes.js';

const GATE = '.github/workflows/gate.yml';
const RECIPES = {
  action: { source: GATE, text: ACTION, forge: 'github', isProtected: false },
  protected: { source: GATE, text: PROTECTED, forge: 'github', isProtected: true },
  gitlab: { source: '.gitlab-ci.yml', text: GITLAB, forge: 'gitlab', isProtected: true },
  'simple gitlab': { source: '.gitlab-ci.yml', text: GITLAB_SIMPLE, forge: 'gitlab', isProtected: false },
};

/** Everything has an owner unless `files` say otherwise. */
function diagnosed(files) {
  const root = tree({ CODEOWNERS: '* @team', ...files });
  return diagnose(new Repository(diskTree([root]), root));
}

function edited(name, from, to) {
  const { source, text } = RECIPES[name];
  expect(text).toMatch(from);
  const after = text.replaceAll(from, () => to);
  return { ...diagnosed({ [source]: after }), lines: after.split('\n') };
}

const documentsOf = (text) => parseAllDocuments(text).map((document) => document.toJS());
const asYaml = (documents) =>
  documents.map((each) => stringify(each, { sortMapEntries: true })).join('---\n');

/** Each way to drop, add or alter one key, item or line of `value`. */
function* mutations(value) {
  if (typeof value === 'string' && value.includes('\n')) {
    const lines = value.split('\n');
    for (const index of lines.keys()) yield lines.toSpliced(index, 1, `${lines[index]} || exit 0`).join('\n');
  } else if (typeof value !== 'object' || value === null) yield `${value} \${{ github.head_ref }}`;
  else if (Array.isArray(value)) {
    yield [...value, { run: 'true' }];
    for (const [index, item] of value.entries()) {
      yield value.toSpliced(index, 1);
      for (const mutated of mutations(item)) yield value.with(index, mutated);
    }
  } else {
    yield { ...value, include: true };
    for (const [key, item] of Object.entries(value)) {
      yield { ...value, [key]: undefined };
      for (const mutated of mutations(item)) yield { ...value, [key]: mutated };
    }
  }
}

describe.each(Object.entries(RECIPES))('the %s recipe', (_, { source, text, ...recipe }) => {
  test.each([
    ['as it is', text],
    ['with a byte order mark, CRLF and a first ---', `\uFEFF# Ours\n---\n${text}`.replaceAll('\n', '\r\n')],
    ['in another layout and order, without comments', asYaml(documentsOf(text))],
  ])('passes %s', (_, content) => {
    expect(diagnosed({ [source]: content })).toMatchObject({
      ok: true,
      findings: [],
      gates: [{ source, protected: recipe.isProtected }],
    });
  });
});

test.each(['action', 'protected', 'gitlab'])('the %s recipe differs after any one edit', (name) => {
  const { text, ...recipe } = RECIPES[name];
  const edits = [...mutations(documentsOf(text))].map(asYaml);
  expect(edits.length).toBeGreaterThan(40);
  expect(edits.filter((each) => !firstDifference(each, recipe))).toEqual([]);
});

test.each([
  ['action', COMMIT, 'f'.repeat(40)],
  ['protected', 'OWNER/frontmatter-decoder', 'acme/frontmatter-decoder'],
  ['protected', /\bmain\b/g, 'release/v2'],
  ['protected', 'ubuntu-latest', '[self-hosted, linux]'],
  ['protected', 'timeout-minutes: 10', 'timeout-minutes: 25'],
  ['protected', 'checkout@v7', `checkout@${'c'.repeat(40)}`],
  ['protected', 'setup-node@v7', 'setup-node@v8.1'],
  ['gitlab', 'node:24', 'node:26\n  tags: [docker]'],
  ['gitlab', '10 minutes', '1h'],
  ['gitlab', '---\n', '---\ntests: { script: [make] }\n'],
])('the %s recipe may have %s changed to %j', (name, from, to) => {
  expect(edited(name, from, to)).toMatchObject({ ok: true, findings: [] });
});

test.each([
  ['action', 'command: gate', 'command: check'],
  ['action', COMMIT, 'v1'],
  ['action', 'command: gate', `base: "\${{ github.sha }}", command: gate`],
  ['protected', '--base HEAD', '--base FETCH_HEAD'],
  ['protected', '--approved "$hash"', '--approved "$COMMENT"'],
  ['protected', '"$tool" doctor', '"$tool" doctor || exit 0'],
  ['protected', 'ref: main', 'ref: other'],
  ['protected', /\bmain\b/g, 'refs/pull/1/head'],
  ['protected', 'pull_request_target', 'pull_request'],
  ['protected', COMMIT, COMMIT.slice(0, 7)],
  ['protected', COMMIT, 'FULL_COMMIT_ID'],
  ['protected', 'github.com', 'example.com'],
  ['protected', 'actions/checkout@v7', 'others/checkout@v7'],
  ['protected', 'actions/checkout@v7', 'actions/cache@v7'],
  ['protected', 'checkout@v7', 'checkout@refs/pull/1/head'],
  ['protected', 'contents: read', 'contents: &a read'],
  ['gitlab', 'node:24', 'stranger/node:24'],
  ['gitlab', 'authority-gate:', 'default: { before_script: [exit] }\nauthority-gate:'],
  ['simple gitlab', 'gate --base', 'gate --help --base'],
])('the %s recipe with %s changed to %j is not verified, at that line', (name, from, to) => {
  const { ok, gates, findings, lines } = edited(name, from, to);
  expect({ ok, gates, findings }).toMatchObject({
    ok: false,
    gates: [],
    findings: [{ code: 'not-verified' }],
  });
  expect(lines[findings[0].line - 1]).toContain(to.split('\n')[0]);
});

test('only a workflow that mentions the tool, or cannot be read, is judged', () => {
  const beside = (other) => diagnosed({ [GATE]: PROTECTED, '.github/workflows/other.yml': other }).ok;
  expect(beside('on: pull_request\npermissions: write-all\njobs: [')).toBe(true);
  expect(beside('jobs: { a: { steps: [{ run: npx frontmatter-decoder check }] } }')).toBe(false);
  expect(beside(link('/nowhere'))).toBe(false);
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

describe('the command', () => {
  const doctor = (files, ...args) =>
    cli(join(tree({ '.git': '', 'a/b': '', ...files }), 'a'), ['doctor', ...args]);

  test('vouches for the protected workflow alone', () => {
    expect(doctor({ [GATE]: PROTECTED })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/can be trusted.*zizmor/s),
    });
    const { status, stdout } = doctor({ [GATE]: ACTION });
    expect([status, stdout.includes('only advises'), stdout.includes('trusted')]).toEqual([0, true, false]);
  });

  test('fails where there is no gate', () => {
    const { status, stdout } = doctor({}, '--format', 'json');
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { ok: false, findings: [{ code: 'no-gate' }] }]);
  });

  test("keeps names inert, and shows none of a workflow's text", () => {
    const { status, stdout } = doctor({
      '.github/workflows/\x1B[2J\n::error::##[x].yml': `hunter2: a\n${ACTION}`,
    });
    expect(status).toBe(1);
    expect(stdout).not.toMatch(/\x1B|^::|##\[|hunter2/m);
  });
});
