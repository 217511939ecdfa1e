// The Action's gate, against a stand-in for GitHub's API on the loopback address.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROKEN, md, tree } from '../support/tree.js';
import { pullRequest, run } from './runner.js';

const TOKEN = 'a-token';
const PERMISSIONS = { author: 'admin', keeper: 'write', owner: 'admin', reader: 'read' };
const EARLIER = 'e'.repeat(40);

async function serve(routes) {
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    const answer = routes[pathname.replace('/repos/o/r/', '')]?.(searchParams);
    response.statusCode = headers.authorization !== `Bearer ${TOKEN}` ? 403 : answer ? 200 : 404;
    response.end(JSON.stringify(answer ?? {}));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Each review is `[login, state, commit]`, and is of head unless it names a commit. */
async function gate(reviews, { after = md('tools: Bash'), token = TOKEN, queued } = {}) {
  const { workspace, base, head } = pullRequest(
    { 'agents/a.md': md('tools: Read') },
    { 'agents/a.md': after },
  );
  const pull = { number: 7, user: { login: 'author' }, head: { sha: queued ?? head } };
  const listed = reviews.map(([login, state, commit = head]) => ({
    user: login && { login },
    state,
    commit_id: commit,
  }));
  const GITHUB_API_URL = await serve({
    'pulls/7': () => pull,
    'pulls/7/reviews': (query) => {
      const [page, size] = [Number(query.get('page')), Number(query.get('per_page'))];
      return listed.slice((page - 1) * size, page * size);
    },
    ...Object.fromEntries(
      Object.entries(PERMISSIONS).map(([login, permission]) => [
        `collaborators/${login}/permission`,
        () => ({ permission }),
      ]),
    ),
  });
  const event = queued
    ? { merge_group: { head_sha: head, head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base}` } }
    : { pull_request: pull };
  const GITHUB_EVENT_PATH = join(tree({ event: JSON.stringify(event) }), 'event');
  return run(
    workspace,
    { command: 'gate', base, head, token },
    { GITHUB_API_URL, GITHUB_EVENT_PATH, GITHUB_REPOSITORY: 'o/r' },
  );
}

const reviewsIn = (text) => text.split(', ').map((each) => each.split(' '));
const COMMENTS = Array(100).fill(['reader', 'COMMENTED']);

test.each([
  'keeper APPROVED',
  'keeper CHANGES_REQUESTED, keeper APPROVED, keeper COMMENTED',
  'keeper APPROVED, reader CHANGES_REQUESTED, owner DISMISSED',
])('a review is green after %s', async (reviews) => {
  expect(await gate(reviewsIn(reviews))).toMatchObject({
    status: 0,
    output: 'verdict=review\napproved-by=keeper\n',
    summary: expect.stringContaining('keeper has approved'),
  });
});

describe('a review stays red', () => {
  test.each([
    ['no approval', []],
    ['a stale approval', [['keeper', 'APPROVED', EARLIER]]],
    ["the author's approval", reviewsIn('author APPROVED')],
    ['a dismissed approval', reviewsIn('keeper DISMISSED')],
    ['an approval that is repeated and then dismissed', reviewsIn('keeper APPROVED, keeper DISMISSED')],
    ['a later request for changes', reviewsIn('keeper APPROVED, keeper CHANGES_REQUESTED')],
    ["another maintainer's later request", reviewsIn('keeper APPROVED, owner CHANGES_REQUESTED')],
    ['a request on the second page', [['keeper', 'APPROVED'], ...COMMENTS, ['keeper', 'CHANGES_REQUESTED']]],
    [
      'approvals without write access',
      [...reviewsIn('reader APPROVED, stranger APPROVED'), [null, 'APPROVED']],
    ],
  ])('with %s', async (_, reviews) => {
    expect(await gate(reviews)).toMatchObject({
      status: 3,
      output: 'verdict=review\n',
      stdout: expect.stringContaining('::notice::This passes once'),
    });
  });

  test('if the reviews cannot be read, and says why', async () => {
    const { status, stderr } = await gate(reviewsIn('keeper APPROVED'), { token: 'another' });
    expect([status, stderr]).toEqual([3, expect.stringContaining('GitHub answered 403')]);
  });
});

test('no approval softens a block', async () => {
  expect(await gate(reviewsIn('owner APPROVED'), { after: BROKEN })).toMatchObject({
    status: 1,
    output: 'verdict=block\n',
  });
});

test('in a merge queue, the approval of the queued commit counts', async () => {
  const queued = 'a'.repeat(40);
  expect((await gate([['keeper', 'APPROVED', queued]], { queued })).status).toBe(0);
  expect((await gate([['keeper', 'APPROVED', EARLIER]], { queued })).status).toBe(3);
});
