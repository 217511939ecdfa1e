// Checking, fixing and comparing one file, which has a profile and no place in a project.
import type { Change } from '../authority/change.js';
import { toChange } from '../authority/compare.js';
import type { DecodeFailure } from '../core/diagnostics/diagnostic.js';
import { succeed } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import type { Content } from '../core/diagnostics/text.js';
import { decodeFrontmatter, type FileInput } from '../decode.js';
import { roleOfProfile } from '../hosts/hosts.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import type { Reading } from '../hosts/reader.js';
import { newErrors } from './compare/errors.js';
import { judgeEdit, judgeVersions, toVersion } from './compare/versions.js';
import { reportedFaults } from './faults.js';
import { toFullFindings } from './findings.js';
import { goneFrom, readFixed } from './fix.js';
import { readContent } from './read.js';

function readAs(profile: ProfileChoice, content: Content): Reading[] {
  return readContent(succeed(content), [roleOfProfile(resolveProfile(profile))]);
}

/** Gives the decoder's diagnostics as errors, and what decodes but is not what the author meant. */
export function checkFrontmatter({ source, content, profile }: FileInput): Finding[] {
  const readings = readAs(profile, content);
  return toFullFindings(source, readings[0]?.text ?? '', reportedFaults(readings, {}));
}

export interface FixResult<C extends Content = string> {
  /** Text, unless the input was bytes that are not UTF-8: those come back as they are. */
  readonly content: string | C;
  /** Placed in the input. */
  readonly fixed: Finding[];
  /** Placed in `content`. */
  readonly remaining: Finding[];
}

/** Fixes what has one clear remedy. It never touches the body, or a field that grants or restricts. */
export function fixFrontmatter<C extends Content>(input: FileInput & { readonly content: C }): FixResult<C> {
  const readings = readAs(input.profile, input.content);
  const faults = reportedFaults(readings, {});
  const text = readings[0]?.text ?? '';
  const findings = toFullFindings(input.source, text, faults);
  if (faults[0]?.code === 'invalid-encoding')
    return { content: input.content, fixed: [], remaining: findings };

  const content = readFixed(readings, faults)[0]?.text ?? text;
  if (content === text) return { content, fixed: [], remaining: findings };
  const remaining = checkFrontmatter({ ...input, content });
  return { content, fixed: goneFrom(findings, remaining), remaining };
}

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
    versions.push(reading && toVersion(reading, {}));
  }
  const [before, after] = versions;
  const judgements = before && after ? judgeEdit(before, after) : judgeVersions(before, after);
  const differences = judgements.flatMap(({ difference, abilities = [] }) => [difference, ...abilities]);
  // The gate would block a new error, so such a change must not look harmless here.
  const hidesError =
    differences.every(({ effect }) => effect === 'narrows') && newErrors(before, after, false).length > 0;
  return { ok: true, changes: [...differences.map(toChange), ...(hidesError ? [NEW_ERROR] : [])] };
}
