import { type Finding, toFindings } from '../core/diagnostics/finding.js';
import { toText } from '../core/diagnostics/text.js';
import type { FileInput } from '../decode.js';
import { resolveProfile } from '../hosts/profiles.js';
import { examine } from './examine.js';

/** Gives the decoder's diagnostics as errors, and what decodes but is not what the author meant. */
export function checkFrontmatter({ source, content, profile: choice }: FileInput): Finding[] {
  const profile = resolveProfile(choice);
  const text = toText(content);
  if (!text.ok) return toFindings(source, '', text.faults);
  return toFindings(source, text.value, examine(text.value, { profile })?.faults ?? []);
}
