// What the parsers of JSON and TOML have in common.
import type { Fault, Span } from './diagnostics/fault.js';

/** Everything that reads the tree recurses, so its depth must be bounded. */
export const MAX_DEPTH = 100;

/** Why a file does not parse, in our own words. `cause` completes the sentence "This is not valid JSON: …". */
export type Cause = readonly [cause: string, hint: string];

export function syntaxFault(language: 'JSON' | 'TOML', [cause, hint]: Cause, at: Span): Fault {
  return {
    code: 'invalid-value',
    at,
    expected: `valid ${language}`,
    message: `This is not valid ${language}: ${cause}.`,
    hint,
  };
}

/** The slips that look the same in both languages. `rest` starts where the parser stopped. */
export function causeInText(rest: string): Cause | undefined {
  // A parser may take such a space for the end of the word before it.
  if (/^\w{0,5}(?![ \t\r\n])[\p{Zs}\u200B-\u200D\u2060\uFEFF]/u.test(rest))
    return ['it has a no-break space or another invisible character', 'Replace it with a plain space.'];
  if (/^(True|False|TRUE|FALSE)\b/.test(rest))
    return ['it has True or False with a capital letter', 'Write true or false, in lower case.'];
  if (/^(<{7}|={7})/.test(rest)) return ['it has a merge conflict', 'Resolve the conflict.'];
  return undefined;
}
