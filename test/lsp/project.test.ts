import { expect, test } from 'vitest';
import { Project } from '../../src/lsp/project.js';
import { md, tree } from '../support/tree.js';

test.each([
  ['node_modules/a/README.md', false, false],
  ['out/a.json', false, false],
  ['.claude/agents/a.md', true, false],
  ['.claude/agents/b.md', false, true],
  ['.claude', false, true],
])('a change at %s (an edit: %s) needs a new survey: %s', (path, isEdit, expected) => {
  const root = tree({ '.gitignore': 'out/\n', 'out/a.json': '', '.claude/agents/a.md': md() });
  const project = new Project(root);
  expect(project.surveyUntil(0)).toBe(false);
  expect(project.surveyUntil(Number.POSITIVE_INFINITY)).toBe(true);
  project.noticeChange(`${root}/${path}`, isEdit);
  expect(project.needsSurvey).toBe(expected);
});
