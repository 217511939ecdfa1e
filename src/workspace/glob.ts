import picomatch from 'picomatch';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { linearTest } from './linear-regexp.js';

export type Matcher = (path: string) => boolean;

/** Such a glob leaves nothing to try twice, and a config may list thousands: they need no automaton. */
const AT_MOST_ONE_WILDCARD = /^[^*\\(){[|+]*(\*+[^*\\(){[|+]*)?$/;

/** picomatch's parser steps past the end of such a glob, and never stops. */
const UNFINISHED = /(\\{4}|\].*\[:[a-z]+:)$/s;

// Without the s flag, a line break in a folder's name would hide all that is below it.

export function anyCaseMatcher(glob: string): Matcher {
  return matcher(withLiteralParentheses(glob), 'si');
}

/** Matches what `glob` does, and everything below a folder that it matches. */
export function subtreeMatcher(glob: string): Matcher {
  const bare = withLiteralParentheses(glob).replace(/\/$/, '');
  const itself = matcher(bare, 's');
  const below = matcher(`${bare}/**`, 's');
  return (path) => itself(path) || below(path);
}

/** `docs/*.md` has the base `docs` and the glob `*.md`. A plain path is all base. */
export function splitGlob(pattern: string): { base: string; glob: string; negated: boolean } {
  return picomatch.scan(pattern, { unescape: true });
}

/** picomatch says what a glob means. Its regular expression, run as it is, can take years on one name. */
function matcher(glob: string, flags: string): Matcher {
  const options = { dot: true, flags };
  if (AT_MOST_ONE_WILDCARD.test(glob)) return picomatch(glob, options);
  if (UNFINISHED.test(glob)) throw refusal('end in four backslashes or in an open [:class:]');
  try {
    const test = linearTest(picomatch.makeRe(glob, options));
    return (path) => path !== '' && (path === glob || test(path));
  } catch (error) {
    throw error instanceof RangeError ? refusal(`hold ${error.message}`) : error;
  }
}

function refusal(what: string): UsageError {
  return new UsageError(`A glob cannot ${what}.`);
}

/** picomatch reads the folder `(team)` as a regular expression's group. Only an extglob, as `@(a|b)`, is meant so. */
function withLiteralParentheses(glob: string): string {
  return /[?*+@!]\(/.test(glob) ? glob : glob.replace(/(?<!\\)[()]/g, '\\$&');
}
