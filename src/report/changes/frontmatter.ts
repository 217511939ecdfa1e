// Compares two versions of one file, which has a profile and no place in a project.
import type { DecodeFailure } from '../../core/diagnostics/diagnostic.js';
import type { Content } from '../../core/diagnostics/text.js';
import { decodeFrontmatter } from '../../decode.js';
import { newErrors } from '../../engine/compare/errors.js';
import { judgeEdit, judgeVersions, toVersion } from '../../engine/compare/versions.js';
import { readAs } from '../../engine/frontmatter.js';
import type { ProfileChoice } from '../../hosts/profiles.js';
import { type Change, partsOf, toChange } from './items.js';

export interface CompareInput {
  readonly profile: ProfileChoice;
  /** Absent for a definition that is new. */
  readonly before?: Content | undefined;
  /** Absent for a definition that is removed. */
  readonly after?: Content | undefined;
}

export type CompareResult = { readonly ok: true; readonly changes: readonly Change[] } | DecodeFailure;

const NEW_ERROR: Change = {
  effect: 'changes',
  summary: 'The header has a new error, which checkFrontmatter describes.',
};

/** How two versions of a file differ in what they may do. A failure's diagnostics have the source `before` or `after`. */
export function compareFrontmatter({ profile, ...contents }: CompareInput): CompareResult {
  const versions = [];
  for (const source of ['before', 'after'] as const) {
    const content = contents[source];
    // A restriction that is lost is a change to report, and no reason to refuse.
    const decoded =
      content === undefined ? undefined : decodeFrontmatter({ source, content, profile, strict: false });
    if (decoded?.ok === false) return decoded;
    const [reading] = content === undefined ? [] : readAs(profile, content);
    versions.push(reading && toVersion(reading, [reading], {}));
  }
  const [before, after] = versions;
  const found = before && after ? judgeEdit(before, after) : judgeVersions(before, after);
  const changes = found.flatMap(partsOf).map(toChange);
  // The gate would block a new error, so such a change must not look harmless here.
  const hidesError =
    changes.every(({ effect }) => effect === 'narrows') && newErrors(before, after, false).length > 0;
  return { ok: true, changes: [...changes, ...(hidesError ? [NEW_ERROR] : [])] };
}
