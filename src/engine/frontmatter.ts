// Checking and fixing one file, which has a profile and no place in a project.
import { succeed } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import type { Content } from '../core/diagnostics/text.js';
import type { FileInput } from '../decode.js';
import { roleOfProfile } from '../hosts/hosts.js';
import { type ProfileChoice, resolveProfile } from '../hosts/profiles.js';
import type { Reading } from '../hosts/reader.js';
import { reportedFaults } from './faults.js';
import { toFullFindings } from './findings.js';
import { goneFrom, readFixed } from './fix.js';
import { readContent } from './read.js';

export function readAs(profile: ProfileChoice, content: Content): Reading[] {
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
