import type { Change } from '../authority/change.js';
import { compareBodies, compareHeaders } from '../authority/compare.js';
import { decodeFrontmatter } from '../decode.js';
import type { DecodeFailure } from '../diagnostics/diagnostic.js';
import { type Content, toText } from '../diagnostics/text.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { bodyOfVersion, isBrokenAlike, readVersion } from './version.js';

export interface CompareInput {
  readonly profile: ProfileChoice;
  readonly before: Content;
  readonly after: Content;
}

export type CompareResult = { readonly ok: true; readonly changes: readonly Change[] } | DecodeFailure;

/** How two versions of a file differ in what they may do. A failure's diagnostics have the source `before` or `after`. */
export function compareFrontmatter({ profile: choice, ...contents }: CompareInput): CompareResult {
  const profile = resolveProfile(choice);
  for (const source of ['before', 'after'] as const) {
    const decoded = decodeFrontmatter({ source, content: contents[source], profile });
    if (!decoded.ok) return decoded;
  }
  const [before, after] = [toText(contents.before), toText(contents.after)].map((text) =>
    text.ok ? readVersion(text.value, { profile }) : undefined,
  );
  if (!before?.analysis || !after?.analysis) throw new RangeError('A file that decodes has an analysis');

  const changes: Change[] = [
    ...compareHeaders(before.analysis, after.analysis),
    ...compareBodies(profile, bodyOfVersion(before), bodyOfVersion(after)),
  ].map(({ how: _, ...change }) => change);
  // A header can decode and yet be misread by its host, and then no comparison of the records proves anything.
  const isUnproved = before.errors.length + after.errors.length > 0 && !isBrokenAlike(before, after);
  if (isUnproved && changes.every(({ effect }) => effect === 'narrows')) changes.push({ effect: 'changes' });
  return { ok: true, changes };
}
