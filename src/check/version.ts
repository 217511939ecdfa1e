// One version of a definition, as far as it can be read.
import { parseEnvelope } from '../../grammar/envelope.js';
import { bodyOf } from '../authority/compare.js';
import type { Fault } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { firstLineStart } from '../core/diagnostics/text.js';
import type { Analysis, Role } from '../hosts/host.js';
import type { Levels } from '../rules/registry.js';
import { examine } from './examine.js';

export interface Version {
  readonly text: string;
  readonly errors: readonly Fault[];
  /** Present if the file is structurally sound. */
  readonly analysis?: Analysis | undefined;
}

/** Gives `undefined` if the role is optional, and the file turns out to be no definition. */
export function readVersion(text: string, role: Role, levels: Levels = {}): Version | undefined {
  const examination = examine(text, role, levels);
  return examination && { text, errors: examination.faults.filter(isError), analysis: examination.analysis };
}

/** Beside an error it is not known where the host lets the body start, so all of the text counts. */
export function bodyOfVersion({ text, errors, analysis }: Version): string {
  return analysis && errors.length === 0 ? bodyOf(analysis) : text;
}

/** Whether both have the same header and the same kinds of error, so that a host gets the same from each. */
export function isBrokenAlike(before: Version, after: Version): boolean {
  const kindsOf = ({ errors }: Version): string => errors.map(({ code, field }) => `${code} ${field}`).join();
  return kindsOf(before) === kindsOf(after) && meantHeader(before) === meantHeader(after);
}

/** The text to the end of the header, and of any near miss of one below it. */
function meantHeader({ text, errors }: Version): string {
  const envelope = parseEnvelope(text);
  const bodyStart = envelope.kind === 'present' ? envelope.bodyStart : 0;
  const last = Math.max(...errors.map(({ at }) => at?.start ?? 0), 0);
  const end = last < bodyStart ? bodyStart : endOfNearMiss(text, last);
  return text.slice(firstLineStart(text), end).replaceAll('\r\n', '\n');
}

/** A line of dashes ends it for every host. Other dashes may for some, and without any it is one paragraph. */
function endOfNearMiss(text: string, from: number): number {
  // What stands above the first key, the opener included, ends nothing.
  const start = from + Math.max(0, text.slice(from).search(/\w["']?[ \t]*:(\s|$)/));
  const rest = text.slice(start);
  const end = rest.search(rest.includes('---') ? /\n---\r?(\n|$)/ : /\n\r?\n/);
  return end === -1 ? text.length : start + end;
}
