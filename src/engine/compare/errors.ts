// Which errors a change is to blame for. Those block it.
import type { Fault } from '../../core/diagnostics/fault.js';
import { mergeFaults } from '../faults.js';
import { toFindings } from '../findings.js';
import { type Item, RISK } from './review.js';
import type { Version } from './versions.js';

/** An old error blocks nothing, unless it hides what the host reads and that text has changed. */
export function newErrors(
  before: Version | undefined,
  after: Version | undefined,
  isEdited: boolean,
): Fault[] {
  // A file past a limit may well be valid, and nothing is known of what changed in it.
  const pastLimit = [after, before].flatMap((version) => version?.errors ?? []).find(isPastLimit);
  if (isEdited && pastLimit) return [{ ...pastLimit, at: undefined }];
  if (!after) return [];
  if (after.unclearText !== undefined && after.unclearText !== before?.unclearText) return [...after.errors];

  const known = new Set(before?.errors.map((error) => identityOf(error, before)));
  return after.errors.filter((error) => !known.has(identityOf(error, after)));
}

/** Whether these errors leave it unknown what the host ends up with, so that there is nothing to compare. */
export function hideCapabilities(errors: readonly Fault[], after: Version | undefined): boolean {
  const isUnknown = after !== undefined && (after.refusals > 0 || after.unclearText !== undefined);
  return errors.some((error) => isUnknown || isPastLimit(error));
}

/** A file past a limit is for review, since it is only we who cannot read it. */
export function errorItems(source: string, text: string, errors: readonly Fault[]): Item[] {
  const faults = mergeFaults(errors).map(
    (error): Fault => (isPastLimit(error) ? { ...error, severity: 'warning' } : error),
  );
  return toFindings(source, text, faults).map((finding) => ({
    source,
    finding,
    changes: [],
    risk: finding.severity === 'error' ? RISK.error : RISK.unjudged,
  }));
}

function isPastLimit({ code }: Fault): boolean {
  return code === 'limit-exceeded';
}

/** An error stays the same one while the text under it does. One about a whole map, such as a missing key, has no such text. */
function identityOf({ code, field, at, message }: Fault, { reading }: Version): string {
  const { part, source, text } = reading;
  const hasText =
    at !== undefined && !part?.at && !(at.start === source.root.start && at.end === source.root.end);
  return [code, field, message, hasText ? text.slice(at.start, at.end).replace(/\s+/g, ' ') : ''].join('\0');
}
