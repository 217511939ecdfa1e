import { MAX_HEADER_LENGTH } from '../../../grammar/envelope.js';
import { type Fault, FILE_START, type Span } from '../diagnostics/fault.js';
import { withCommas } from '../diagnostics/wording.js';

/** Collections inside one another, the root included. */
export const MAX_DEPTH = 32;
export const MAX_TOKENS = 20_000;

export function tooLong(): Fault {
  const expected = `a closing --- line within the header limit of ${withCommas(MAX_HEADER_LENGTH)} characters`;
  return { code: 'limit-exceeded', at: FILE_START, expected };
}

export function tooDeep(at?: Span): Fault {
  return { code: 'limit-exceeded', at, expected: `nesting of at most ${MAX_DEPTH} lists and maps` };
}

export function tooManyTokens(at: Span): Fault {
  return {
    code: 'limit-exceeded',
    at,
    expected: `a header of at most ${withCommas(MAX_TOKENS)} YAML tokens`,
  };
}
