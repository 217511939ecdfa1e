import type { Level } from '../../conformance/compare.js';
import { formatMessage, type Input } from '../../conformance/protocol.js';
import { withCommas } from '../../core/diagnostics/wording.js';
import type { Suite } from '../../hosts/suites.js';

export interface SharedOptions {
  readonly suite: Suite;
  readonly level: Level;
  readonly expect?: string;
  readonly timeout: number;
  readonly format: 'text' | 'json';
}

const MAX_SHOWN_LENGTH = 400;

/** As a JSON string in ASCII, which shows every invisible character and can be pasted into a request. */
export function inputLine({ profile, content }: Input): string {
  const rest = content.length > MAX_SHOWN_LENGTH ? `… (${withCommas(content.length)} units in all)` : '';
  return `  ${profile}: ${formatMessage(content.slice(0, MAX_SHOWN_LENGTH))}${rest}`;
}
