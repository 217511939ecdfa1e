import picomatch from 'picomatch';
import { UsageError } from '../core/diagnostics/usage-error.js';

export type Matcher = (path: string) => boolean;

/** picomatch's regular expression backtracks, and the time that it takes grows with this power of a name's length. */
const MAX_WILDCARDS = 5;

/** picomatch's parser steps past the end of such a glob, and never stops. */
const UNFINISHED = /(\\{4}|\].*\[:[a-z]+:)$/s;

export const USABLE_GLOB = `a glob with at most ${MAX_WILDCARDS} wildcards and groups in a name, and "**" at most ${MAX_WILDCARDS} times, that does not end in four backslashes or an open [:class:]`;

export function isUsableGlob(glob: string): boolean {
  const count = (text: string, wildcard: RegExp): number => text.match(wildcard)?.length ?? 0;
  // The choices of a group are tried one at a time, so only the one with the most stars counts.
  const worst = glob.replace(/(?<=[{(])[^{}()]*(?=[})])/g, (choices) =>
    choices.split(/[,|]/).reduce((a, b) => (count(b, /\*/g) > count(a, /\*/g) ? b : a)),
  );
  const inOneName = Math.max(...worst.split('/').map((name) => count(name, /\*?\(|\*+|\{/g)));
  return Math.max(inOneName, count(worst, /\*\*/g)) <= MAX_WILDCARDS && !UNFINISHED.test(glob);
}

export function anyCaseMatcher(glob: string): Matcher {
  return matcher(glob, 'si');
}

/** Matches what `glob` does, and everything below a folder that it matches. */
export function subtreeMatcher(glob: string): Matcher {
  const bare = glob.replace(/\/$/, '');
  return matcher(bare, 's', [bare, `${bare}/**`]);
}

/** `docs/*.md` has the base `docs` and the glob `*.md`. A plain path is all base. */
export function splitGlob(pattern: string): { base: string; glob: string; negated: boolean } {
  return picomatch.scan(pattern, { unescape: true });
}

/** Without the flag `s`, a line break in a folder's name would hide all that is below it. */
function matcher(typed: string, flags: string, globs: readonly string[] = [typed]): Matcher {
  if (!isUsableGlob(typed)) throw new UsageError(`Give ${USABLE_GLOB}.`);
  return picomatch(globs.map(withLiteralParentheses), { dot: true, flags });
}

/** picomatch reads the folder `(team)` as a regular expression's group. Only an extglob, as `@(a|b)`, is meant so. */
function withLiteralParentheses(glob: string): string {
  return /[?*+@!]\(/.test(glob) ? glob : glob.replace(/(?<!\\)[()]/g, '\\$&');
}
