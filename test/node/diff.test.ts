import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgeFolders } from '../../src/node/diff.js';
import { agent, hooks, json, PASS, review, unjudged } from '../engine/compare/support.js';
import { brief } from '../support/engine.js';
import { link, makeFifo, md, tree } from '../support/tree.js';

const PLUGIN = {
  '.claude-plugin/plugin.json': json({ name: 'p' }),
  'hooks/hooks.json': json({ hooks: hooks('true') }),
  'run.sh': '',
};

function diff(before, after, request = {}) {
  const decision = judgeFolders(before, after, request);
  return { ...decision, found: brief(decision.findings) };
}

test('two copies pass, and get the same digest wherever they lie', () => {
  const decision = diff(tree(PLUGIN), tree({ ...PLUGIN, '.git/config': '' }));
  expect(decision).toMatchObject({ ...PASS, head: decision.base, compared: 0, notJudged: 0 });
});

test('a mode, a symlink that leaves the folder and a special file are changes', () => {
  const after = tree({ ...PLUGIN, agents: link(tree({ 'a.md': agent() })) });
  chmodSync(join(after, 'run.sh'), 0o755);
  makeFifo(join(after, 'pipe'));
  expect(diff(tree(PLUGIN), after)).toMatchObject(unjudged('agents', 'pipe', 'run.sh'));
});

test('a config counts only if it is named', () => {
  const files = { ...PLUGIN, 'frontmatter.config.json': json({ ignore: ['**'] }) };
  const [before, after] = [tree(files), tree({ ...files, 'commands/a.md': md('allowed-tools: Bash') })];
  expect(diff(before, after)).toMatchObject(review('commands/a.md authority-widened allowed-tools'));
  expect(diff(before, after, { config: join(before, 'frontmatter.config.json') })).toMatchObject(PASS);
});

test("a host's own folder can be compared with its backup", () => {
  const root = tree({ 'backup/agents/a.md': agent('tools: Read'), '.claude/agents/a.md': agent() });
  expect(diff(join(root, 'backup'), join(root, '.claude'))).toMatchObject(
    review('.claude/agents/a.md authority-widened tools'),
  );
});

test('anything but two folders is refused', () => {
  const root = tree({ file: '' });
  expect(() => diff(root, join(root, 'file'))).toThrow(/is a file/);
  expect(() => diff(join(root, 'gone'), root)).toThrow(/does not exist/);
});
