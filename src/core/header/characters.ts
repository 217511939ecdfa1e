import type { Fault } from '../diagnostics/fault.js';

// Parsers disagree on these: some end a line at them, and so see a key that others do not.
// Under the u flag, the surrogate range matches lone surrogates only.
const FORBIDDEN = /[\0-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\uD800-\uDFFF]|\r(?!\n)/u;

/** A quick test that spares most headers the slower search for `FORBIDDEN`. */
const UNCOMMON = /[^\t\n -~\xA0-\u2027\u2030-\uD7FF]/;

/** `offset` is where `yaml` starts in the file. */
export function findForbiddenCharacter(yaml: string, offset: number): Fault | undefined {
  const index = UNCOMMON.test(yaml) ? yaml.search(FORBIDDEN) : -1;
  if (index === -1) return undefined;
  return {
    code: 'unsupported-yaml',
    at: { start: offset + index, end: offset + index + 1 },
    expected: 'text without control characters',
    hint:
      yaml[index] === '\r'
        ? 'A carriage return stands here without a line feed. Save the file with LF or CRLF line endings.'
        : 'An invisible character stands here. Delete it, or write it as a \\u escape in double quotes.',
  };
}
