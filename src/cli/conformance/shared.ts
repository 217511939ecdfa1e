import { type Level, leavesOutBody } from '../../conformance/compare.js';
import type { Ask } from '../../conformance/implementation.js';
import { formatMessage, type Input } from '../../conformance/protocol.js';
import { plural, withCommas } from '../../core/diagnostics/wording.js';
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

/** Counts the replies whose body could not be compared, so that a report can say so. */
export function bodyWatch(level: Level): {
  watching: (ask: Ask) => Ask;
  json: () => object;
  lines: () => string[];
} {
  let count = 0;
  return {
    watching: (ask) => async (request) => {
      const answer = await ask(request);
      if (answer.kind === 'reply' && leavesOutBody(answer.reply, level)) count++;
      return answer;
    },
    json: () => (count === 0 ? {} : { bodyTested: false }),
    lines: () =>
      count === 0 ? [] : [`The body was not tested: it was left out of ${plural(count, 'acceptance')}.`],
  };
}
