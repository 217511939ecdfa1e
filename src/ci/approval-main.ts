// The Action's step `approval.cjs COMMIT`. It prints who has approved that commit, or nothing.
import { readFileSync } from 'node:fs';
import { printable } from '../core/diagnostics/format.js';
import { approverOf } from './approval.js';

const TIMEOUT_MS = 30_000;

const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_EVENT_PATH = '', INPUT_TOKEN } = process.env;

async function api(path: string): Promise<unknown> {
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/${path}`, {
    headers: { accept: 'application/vnd.github+json', authorization: `Bearer ${INPUT_TOKEN}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status === 404) return undefined;
  if (!response.ok)
    throw new Error(`GitHub answered ${response.status}. Does the job have "pull-requests: read"?`);
  return response.json();
}

async function main(commit = ''): Promise<void> {
  const approver = await approverOf(commit, JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8')), api);
  if (approver) console.log(printable(approver));
}

main(process.argv[2]).catch((error: Error) => {
  console.error(`::warning::The approvals cannot be read. ${printable(error.message)}`);
  process.exitCode = 1;
});
