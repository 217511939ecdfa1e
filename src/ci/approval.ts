// Asks GitHub whether a commit is approved. Only the Action runs this: the command line makes no request.
import { valueAt } from '../authority/values.js';

/** Gives the JSON at a path below `/repos/OWNER/REPO/`, or `undefined` if there is nothing there. */
export type Api = (path: string) => Promise<unknown>;

interface Review {
  readonly login: string;
  readonly state: string;
  readonly commit: string;
}

const PAGE_SIZE = 100;
const MAX_PAGES = 30;

/** A review in any other state, such as a comment, leaves its author's earlier decision standing. */
const DECISIONS = ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'];

/** Gives someone with write access, other than the author, whose approval of exactly `judged` still stands. */
export async function approverOf(judged: string, event: unknown, api: Api): Promise<string | undefined> {
  const pull = await pullRequestOf(judged, event, api);
  if (!pull) return undefined;
  const decisions = new Map<string, Review>();
  for (const review of await reviewsOf(pull.number, api)) {
    if (!DECISIONS.includes(review.state) || review.login === '' || review.login === pull.author) continue;
    // Deleting first keeps the map in the order of each reviewer's last decision.
    decisions.delete(review.login);
    decisions.set(review.login, review);
  }
  // The newest decision comes first, so that a later request for changes outweighs an approval.
  for (const { login, state, commit } of [...decisions.values()].reverse()) {
    const approves = state === 'APPROVED' && commit === pull.commit;
    if ((approves || state === 'CHANGES_REQUESTED') && (await mayWrite(login, api)))
      return approves ? login : undefined;
  }
  return undefined;
}

/** In a merge queue nobody can approve the judged commit, so the commit that counts is the one that was queued. */
async function pullRequestOf(judged: string, event: unknown, api: Api) {
  const isQueued = textAt(event, 'merge_group', 'head_sha') === judged;
  const queued = isQueued && /\/pr-(\d+)-\w+$/.exec(textAt(event, 'merge_group', 'head_ref'))?.[1];
  const pull = queued ? await api(`pulls/${queued}`) : valueAt(event, 'pull_request');
  const [number, author] = [textAt(pull, 'number'), textAt(pull, 'user', 'login')];
  const commit = queued ? textAt(pull, 'head', 'sha') : judged;
  return number && author && commit ? { number, author, commit } : undefined;
}

/** Oldest first. An unread page could hold a dismissal, so this gives all of them or throws. */
async function reviewsOf(number: string, api: Api): Promise<Review[]> {
  const reviews: Review[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const listed = await api(`pulls/${number}/reviews?per_page=${PAGE_SIZE}&page=${page}`);
    if (!Array.isArray(listed)) throw new Error('GitHub gave no list of reviews.');
    for (const each of listed)
      reviews.push({
        login: textAt(each, 'user', 'login'),
        state: textAt(each, 'state'),
        commit: textAt(each, 'commit_id'),
      });
    if (listed.length < PAGE_SIZE) return reviews;
  }
  throw new Error(`The pull request has ${MAX_PAGES * PAGE_SIZE} reviews or more.`);
}

/** GitHub reports every role as one of four permissions, so `maintain` is `write` here and `triage` is `read`. */
async function mayWrite(login: string, api: Api): Promise<boolean> {
  const permission = textAt(await api(`collaborators/${encodeURIComponent(login)}/permission`), 'permission');
  return permission === 'admin' || permission === 'write';
}

/** Empty if there is no string or number at these keys. */
function textAt(json: unknown, ...keys: readonly string[]): string {
  const value = keys.reduce(valueAt, json);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
