import type { Change } from '../authority/change.js';
import { compareBodies, compareHeaders } from '../authority/compare.js';
import type { DecodeFailure } from '../core/diagnostics/diagnostic.js';
import { type Content, toText } from '../core/diagnostics/text.js';
import { decodeFrontmatter } from '../decode.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import { bodyOfVersion, isBrokenAlike, readVersion, type Version } from './version.js';

export interface CompareInput {
  readonly profile: ProfileChoice;
  readonly before: Content;
  readonly after: Content;
}

export type CompareResult = { readonly ok: true; readonly changes: readonly Change[] } | DecodeFailure;

/** How two versions of a file differ in what they may do. A failure's diagnostics have the source `before` or `after`. */
export function compareFrontmatter({ profile: choice, ...contents }: CompareInput): CompareResult {
  const profile = resolveProfile(choice);
  const versions: (Version | undefined)[] = [];
  for (const source of ['before', 'after'] as const) {
    const text = toText(contents[source]);
    const version = text.ok ? readVersion(text.value, { profile }) : undefined;
    // Each refusal is among the errors, so a version without any has decoded already.
    if (version?.errors.length !== 0) {
      const decoded = decodeFrontmatter({ source, content: contents[source], profile });
      if (!decoded.ok) return decoded;
    }
    versions.push(version);
  }
  const [before, after] = versions;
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
