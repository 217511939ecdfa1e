import { expect, test } from 'vitest';
import { ACTION, COMMIT, GITLAB, PROTECTED } from '../ci/recipes.js';
import { diagnosed, found, GATE } from './support.js';

const RECIPES = { action: [GATE, ACTION], protected: [GATE, PROTECTED], gitlab: ['.gitlab-ci.yml', GITLAB] };

test.each([
  ['action', false],
  ['protected', true],
  ['gitlab', true],
])('the %s recipe has no finding', (name, isProtected) => {
  const [source, text] = RECIPES[name];
  expect(diagnosed({ [source]: text })).toMatchObject({
    ok: true,
    findings: [],
    gates: [{ source, protected: isProtected }],
  });
});

test.each([
  ['action', 'command: gate', 'command: check', 'error no-gate'],
  ['action', 'contents: read', 'contents: write', 'error write-token'],
  ['action', 'permissions:\n  contents: read\n', '', 'error write-token'],
  ['action', COMMIT, 'main', 'error not-pinned'],
  ['action', ', edited', '', 'warning missing-trigger'],
  ['action', '  merge_group:\n', '', 'warning missing-trigger'],
  ['protected', '"$tool" gate', '"$tool" check', 'error no-gate'],
  ['protected', 'pull_request_target', 'pull_request', 'error write-token'],
  ['protected', "    if: github.event_name != 'merge_group'\n", '', 'error write-token'],
  ['protected', 'contents: read', 'contents: write', 'error write-token'],
  ['protected', 'ref: main', `ref: \${{ github.event.pull_request.head.sha }}`, 'error privileged-checkout'],
  ['protected', 'ref: main', `ref: refs/pull/\${{ env.NUMBER }}/merge`, 'error privileged-checkout'],
  ['protected', 'mkdir "$report"', 'git checkout FETCH_HEAD', 'error privileged-checkout'],
  ['protected', 'gh pr merge', 'gh pr checkout', 'error privileged-checkout'],
  ['protected', `#${COMMIT}`, '', 'error not-pinned'],
  ['protected', COMMIT, COMMIT.slice(0, 7), 'error not-pinned'],
  ['protected', ', edited', '', 'warning missing-trigger'],
  ['protected', '  merge_group:\n', '', 'warning missing-trigger'],
  ['gitlab', '"$tool" gate', '"$tool" check', 'error no-gate'],
  ['gitlab', '$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && ', '', 'error write-token'],
  ['gitlab', '$CI_DEFAULT_BRANCH && ', '$CI_DEFAULT_BRANCH || ', 'error write-token'],
  ['gitlab', 'gate --format markdown', 'git checkout FETCH_HEAD', 'error privileged-checkout'],
  ['gitlab', COMMIT, 'v1', 'error not-pinned'],
])('the %s recipe with %j changed to %j gives %s', (name, safeguard, replacement, finding) => {
  const [source, text] = RECIPES[name];
  expect(found({ [source]: text.replace(safeguard, () => replacement) })).toEqual([finding]);
});
