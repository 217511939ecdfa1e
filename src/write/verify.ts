import { type DecodeFailure, type DiagnosticCode, isNonEmpty } from '../core/diagnostics/diagnostic.js';
import { succeed } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { refuse } from '../core/diagnostics/locate.js';
import { type DecodeInput, decodeFrontmatter } from '../decode.js';
import { reportedFaults } from '../engine/faults.js';
import { faultsAcrossFiles, namesIn } from '../engine/names.js';
import { readContent } from '../engine/read.js';
import { roleOfProfile } from '../hosts/hosts.js';
import { resolveProfile } from '../hosts/profiles.js';

export type WriteResult = { readonly ok: true; readonly content: string } | DecodeFailure;

/** The decoder has judged these already, as far as `strict` asks. */
const NEAR_MISSES: readonly DiagnosticCode[] = ['malformed-delimiter', 'misspelled-field', 'denies-nothing'];

/** Gives the content only if it decodes, and `check` would find no error in it. */
export function verified(file: DecodeInput & { readonly content: string }): WriteResult {
  const { source, content, profile } = file;
  const decoded = decodeFrontmatter(file);
  if (!decoded.ok) return decoded;
  const readings = readContent(succeed(content), [roleOfProfile(resolveProfile(profile))]);
  const names = readings.flatMap((reading) => namesIn(reading, source));
  const faults = reportedFaults(readings, {}, faultsAcrossFiles(names, () => names, {}).get(source));
  const errors = faults.filter((fault) => isError(fault) && !NEAR_MISSES.includes(fault.code));
  return isNonEmpty(errors) ? refuse(source, content, errors) : { ok: true, content };
}
