import { codeBlocks, pages } from '../docs/pages.js';

export const COMMIT = '0123456789abcdef0123456789abcdef01234567';

/** The recipes of docs/ci.md, filled in as a user would. */
export const [, ACTION, PROTECTED, GITLAB] = codeBlocks(pages['docs/ci.md']).map(({ code }) =>
  code.replaceAll('FULL_COMMIT_ID', COMMIT),
);
