import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, report } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, md, tree, writeTree } from '../support/tree.js';

const check = (cwd, ...args) => cli(cwd, ['check', '--profile', 'agent', ...args]);
const USE = ['--baseline', 'b.json'];
const UPDATE = [...USE, '--update-baseline'];

test('one command gives a green check, and an edit to the header a red one', () => {
  const root = tree({ 'a.md': md('description: a: b'), 'sub/b.md': md('name: a #1') });
  expect(check(root, ...UPDATE)).toMatchObject({
    status: 0,
    stdout: 'Checked 2 files: no problems.\nThe baseline is written, and hides 2 findings.\n',
  });
  expect(report(join(root, 'sub'), ['check', '--profile', 'agent', '--baseline', '../b.json'])).toMatchObject(
    {
      files: 1,
      baselined: 1,
      found: [],
    },
  );

  writeTree(root, { 'a.md': md('description: a: b', 'maxTurns: 0') });
  expect(check(root, ...USE)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^a.md:2:14 error.*The baseline hides 1 finding\.\n--fix can/s),
    stderr: 'note: a.md has changed, so the baseline hides none of its findings.\n',
  });
});

test('with --fix, what is left is recorded', () => {
  const root = tree({ 'a.md': md('description: a: b', 'maxTurns: 0') });
  expect(check(root, '--fix', ...UPDATE).stdout).toContain('hides 1 finding.\nFixed 1 problem');
  expect(check(root, ...USE).status).toBe(0);
});

test('a newer baseline stops the run before anything is written', () => {
  const files = { 'a.md': md('description: a: b'), 'b.json': '{"version": 2}' };
  const root = tree(files);
  expect(check(root, '--fix', ...UPDATE)).toMatchObject({ status: 2, stdout: '' });
  for (const [path, text] of Object.entries(files)) expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});

test('the gate blocks an error that a baseline records', () => {
  const files = { 'agents/a.md': BROKEN };
  const root = tree(files);
  expect(check(root, '--baseline', 'frontmatter.baseline.json', '--update-baseline').status).toBe(0);
  const baseline = readFileSync(join(root, 'frontmatter.baseline.json'));
  const repo = repository({ 'frontmatter.baseline.json': baseline });
  repo.commit(files);
  expect(repo.gate().verdict).toBe('block');
});

test.each([
  [USE, 'b.json does not exist'],
  [['--update-baseline'], 'goes with --baseline'],
  [[...UPDATE, '--fix', '--dry-run'], 'cannot go with --dry-run'],
])('%j exits 2', (args, reason) => {
  const root = tree({ 'a.md': BROKEN });
  expect(check(root, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(existsSync(join(root, 'b.json'))).toBe(false);
});

test('a mistake that two hosts word differently is recorded once, so a new host does not bring it back', () => {
  const guard = { matcher: 'Bash', hooks: [{ type: 'command', command: 'test -z "$TOOL_INPUT" || exit 2' }] };
  const root = tree({
    '.claude-plugin/plugin.json': '{"name":"p"}',
    '.codex-plugin/plugin.json': '{"name":"p"}',
    'hooks/hooks.json': JSON.stringify({ hooks: { PreToolUse: [guard] } }),
  });
  cli(root, ['check', '--preset', 'claude', ...UPDATE]);
  expect(report(root, ['check', ...USE])).toMatchObject({ baselined: 2, found: [] });
});
