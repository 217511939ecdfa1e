import { expect, test } from 'vitest';
import { Project } from '../../src/lsp/project.js';
import { withGit } from '../node/support.js';
import { md, tree } from '../support/tree.js';

test.each([
  ['node_modules/a/README.md', false, false],
  ['out/a.json', false, false],
  ['.claude/agents/a.md', true, false],
  ['.claude/agents/b.md', false, true],
  ['.claude', false, true],
])('a change at %s (an edit: %s) needs a new index: %s', (path, isEdit, expected) => {
  const files = { '.gitignore': 'out/\n', 'out/a.json': '', 'node_modules/a/README.md': '' };
  const root = withGit(tree({ ...files, '.claude/agents/a.md': md() }));
  const project = new Project(root);
  expect(project.indexUntil(0)).toBe(false);
  expect(project.indexUntil(Number.POSITIVE_INFINITY)).toBe(true);
  project.noticeChange(`${root}/${path}`, isEdit);
  expect(project.needsIndexing).toBe(expected);
});
