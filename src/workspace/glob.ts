import picomatch from 'picomatch';

export type Matcher = (path: string) => boolean;

// Without the s flag, a line break in a folder's name would hide all that is below it.

export function anyCaseMatcher(glob: string): Matcher {
  return picomatch(withLiteralParentheses(glob), { dot: true, flags: 'si' });
}

/** Matches what `glob` does, and everything below a folder that it matches. */
export function subtreeMatcher(glob: string): Matcher {
  const bare = withLiteralParentheses(glob).replace(/\/$/, '');
  return picomatch([bare, `${bare}/**`], { dot: true, flags: 's' });
}

/** `docs/*.md` has the base `docs` and the glob `*.md`. A plain path is all base. */
export function splitGlob(pattern: string): { base: string; glob: string; negated: boolean } {
  return picomatch.scan(pattern, { unescape: true });
}

/** picomatch reads the folder `(team)` as a regular expression's group. Only an extglob, as `@(a|b)`, is meant so. */
function withLiteralParentheses(glob: string): string {
  return /[?*+@!]\(/.test(glob) ? glob : glob.replace(/(?<!\\)[()]/g, '\\$&');
}
