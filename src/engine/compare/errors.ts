// Which errors a change is to blame for. Those block it.
import type { Fault } from '../../core/diagnostics/fault.js';
import type { Version } from './versions.js';

/** An old error blocks nothing, unless it hides what the host reads and that text has changed. */
export function newErrors(
  before: Version | undefined,
  after: Version | undefined,
  isEdited: boolean,
): Fault[] {
  // A file past a limit may well be valid, and it is only we who cannot read it. So it is for review, and does not block.
  const pastLimit = [after, before].flatMap((version) => version?.errors ?? []).find(isPastLimit);
  if (isEdited && pastLimit) return [{ ...pastLimit, at: undefined, severity: 'warning' }];
  if (!after) return [];

  const isUnclear = after.unclearText !== undefined && after.unclearText !== before?.unclearText;
  const known = new Set(isUnclear ? [] : before?.errors.map((error) => identityOf(error, before)));
  return after.errors
    .filter((error) => !known.has(identityOf(error, after)))
    .map((error) => (isPastLimit(error) ? { ...error, severity: 'warning' } : error));
}

/** Whether these errors leave it unknown what the host ends up with, so that there is nothing to compare. */
export function hideCapabilities(errors: readonly Fault[], after: Version | undefined): boolean {
  const isUnknown = after !== undefined && (after.refusals > 0 || after.unclearText !== undefined);
  return errors.some((error) => isUnknown || isPastLimit(error));
}

function isPastLimit({ code }: Fault): boolean {
  return code === 'limit-exceeded';
}

/** An error stays the same one while the text under it does. One about a whole map, such as a missing key, has no such text. */
function identityOf({ code, field, at, message }: Fault, { reading }: Version): string {
  const { part, source, text, repaired } = reading;
  // The host repairs this mistake, so it hides nothing wherever in the header it stands.
  if (repaired?.code === code && repaired.at === at) return code;
  const hasText =
    at !== undefined && !part?.at && !(at.start === source.root.start && at.end === source.root.end);
  return [code, field, message, hasText ? text.slice(at.start, at.end).replace(/\s+/g, ' ') : ''].join('\0');
}
