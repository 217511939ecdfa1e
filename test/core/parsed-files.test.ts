import { expect, test } from 'vitest';
import { sourceOfFile, sourceOfText } from '../../src/core/parsed-files.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { readFile } from '../../src/engine/read.js';
import { memoryTree } from '../../src/trees/memory.js';

const at = (tree, path) => sourceOfFile(tree, tree.resolve(path), 'json');

test('the walk, the check of a manifest and the checks of other files share one parse', () => {
  const path = '/.claude-plugin/plugin.json';
  const { tree } = memoryTree({ [path.slice(1)]: '{"name": "p"}' });
  const [manifest] = wholeProject(tree, new Policy({}, '/')).files;
  const read = tree.read;
  tree.read = undefined;
  const fromWalk = at(tree, path);
  tree.read = read;
  expect(readFile(tree, manifest)[0].source.root).toBe(fromWalk.root);
});

test('a file whose text has changed is parsed anew', () => {
  const { tree } = memoryTree({ 'a.json': '{}' });
  at(tree, '/a.json');
  expect(sourceOfText(tree, tree.resolve('/a.json'), '{"a": 1}', 'json').root.pairs).toHaveLength(1);
});

test('only the latest files stay parsed', () => {
  const large = JSON.stringify({ a: 'b'.repeat(800_000) });
  const { tree } = memoryTree({ a: large, b: large, c: large });
  const [a, b] = [at(tree, '/a'), at(tree, '/b')];
  at(tree, '/a');
  at(tree, '/c');
  expect([at(tree, '/a') === a, at(tree, '/b') === b]).toEqual([true, false]);
});
