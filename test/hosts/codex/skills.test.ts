import { expect, test } from 'vitest';
import { checkFiles, listAuthority } from '../../../src/index.js';
import { checkProject } from '../../../src/node/index.js';
import { compare } from '../../support/engine.js';
import { link, tree } from '../../support/tree.js';
import { file, NAMED, verdicts } from '../support.js';

const SKILL = '.codex/skills/a/SKILL.md';
const SIDECAR = '.codex/skills/a/agents/openai.yaml';
const MANUAL = file(`${NAMED}disable-model-invocation: true`);
const policy = (value) => `policy:\n  allow_implicit_invocation: ${value}\n`;
const OFF = policy(false);

test.each([
  [OFF, []],
  [`\uFEFF---\r\n${OFF.replaceAll('\n', '\r\n')}`, []],
  [`interface:\n  display_name: Seeds\nnotes: [a]\n${OFF}`, []],
  [policy('"false"'), ['invalid-type 2']],
  [policy('no'), ['invalid-type 2']],
  [OFF.replaceAll('_', '-'), ['misspelled-field 2']],
  ['allow_implicit_invocation: false\n', ['ignored-field 1']],
  [OFF.replace('policy', 'policies'), ['ignored-field 2']],
  [`interface:\n  ${policy(false).replace('\n', '\n  ')}`, ['ignored-field 3']],
  [`${OFF}interface: Seeds\n`, ['invalid-type 3']],
  [`${OFF}interface:\n  short_description: When: asked\n`, ['yaml-syntax 4']],
])('the sidecar %j has the errors %j', (sidecar, errors) => {
  const { findings } = checkFiles({ [SKILL]: file(NAMED), [SIDECAR]: sidecar });
  expect(findings.map(({ source, severity, code, line }) => `${source} ${severity} ${code} ${line}`)).toEqual(
    errors.map((error) => `${SIDECAR} error ${error}`),
  );
});

test.each([
  [{}, ['error ignored-field codex']],
  [{ [SIDECAR]: policy(true) }, ['error ignored-field codex']],
  [{ [SIDECAR]: OFF }, []],
  [{ [SIDECAR.replace('.yaml', '.yml')]: OFF }, ['error ignored-field codex', 'error not-loaded codex']],
])('a skill that only the user may invoke, with %j', (files, found) => {
  expect(verdicts({ [SKILL]: MANUAL, ...files })).toEqual(found);
});

test.each([
  [OFF, policy(true), 'review'],
  [OFF, null, 'review'],
  [OFF, policy('"false"'), 'block'],
  [policy(true), OFF, 'pass'],
  [OFF, `${OFF}interface:\n  display_name: Seeds\n`, 'pass'],
])('the gate, from %j to %j', (before, after, verdict) => {
  expect(compare({ [SKILL]: file(NAMED), [SIDECAR]: before }, { [SIDECAR]: after }).verdict).toBe(verdict);
});

test('list shows the servers that a sidecar depends on', () => {
  const sidecar =
    'dependencies:\n  tools:\n    - type: mcp\n      value: notes\n      url: https://example.com/notes\n';
  const { capabilities } = listAuthority({ [SKILL]: file(NAMED), [SIDECAR]: sidecar });
  expect(capabilities).toMatchObject([
    { path: SIDECAR, hosts: ['codex'], text: expect.stringContaining('notes') },
  ]);
});

test.each([
  [['a'], ['a', 'b']],
  [['a'], ['b', 'a']],
  [
    ['a', 'b'],
    ['c', 'b'],
  ],
])('the gate sees each server, even among several of one name: from %j to %j', (before, after) => {
  const needing = (commands) =>
    JSON.stringify({
      dependencies: { tools: commands.map((command) => ({ type: 'mcp', value: 'notes', command })) },
    });
  expect(
    compare({ [SKILL]: file(NAMED), [SIDECAR]: needing(before) }, { [SIDECAR]: needing(after) }).verdict,
  ).toBe('review');
});

test('two skills may have one name', () => {
  expect(verdicts({ [SKILL]: file(NAMED), '.codex/skills/b/SKILL.md': file(NAMED) })).toEqual([]);
});

test.each([
  [{ [SKILL]: link('../../../notes/a.md'), 'notes/a.md': file(NAMED) }, ['not-loaded']],
  [{ '.codex/skills/a': link('../../notes'), 'notes/SKILL.md': file(NAMED) }, []],
])('SKILL.md may not be a symlink, but its folder may', async (files, codes) => {
  const { findings } = await checkProject({ cwd: tree(files) });
  expect(findings.map(({ code }) => code)).toEqual(codes);
});

test.each(['{"name": "p",}', '\uFEFF{"name": "p"}'])(
  'the manifest %j costs the plugin, and the run goes on',
  (manifest) => {
    expect(verdicts({ '.codex-plugin/plugin.json': manifest, 'skills/a/SKILL.md': file('name: a') })).toEqual(
      ['error invalid-manifest codex', 'error missing-field codex'],
    );
  },
);

test("a manifest that names skills of its own leaves the usual folder to the plugin's other hosts", () => {
  const files = {
    '.codex-plugin/plugin.json': '{"name": "p", "skills": "./other"}',
    'skills/a/SKILL.md': file(NAMED),
  };
  expect(verdicts(files)).toEqual(['warning not-loaded codex']);
  expect(verdicts({ ...files, '.claude-plugin/plugin.json': '{"name": "p"}' })).toEqual([]);
});
