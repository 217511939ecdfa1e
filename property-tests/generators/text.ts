import fc from 'fast-check';

const word = fc.constantFrom(
  'a',
  'Read',
  'review',
  'the',
  'v2',
  'café',
  'e\u0301',
  '日本語',
  'שלום',
  '🙂',
  '𝒳',
);

/** Text that means something to YAML, to the envelope or to JavaScript. */
const lookalike = fc.constantFrom(
  ...['true', 'null', '~', 'yes', 'off', '12', '3.20', '0x1F', '0b1', '1_000', '1e3', '.inf', '2026-08-22'],
  ...['---', '...', '\n---\n', '\ntools: Bash', '- ', '? ', ': ', ' #', '*a', '&a', '!a', '%YAML', '{{ a }}'],
  ...['__proto__', 'constructor', 'toString', 'https://example.com/a#b', 'C:\\new', "it's"],
);

const punctuation = fc.constantFrom(...'-?:,[]{}#&*!|>\'"%@`\\()/=.');
const blank = fc.constantFrom(' ', '\n', '\t', '\n\n', '  ', '\u00A0', '\u3000', '\u200B', '\u202E');

/** What a header may hold only as an escape. */
export const forbiddenCharacter = fc.oneof(
  fc.constantFrom(...'\0\b\v\f\x0E\x1B\x1F\x7F\x80\x85\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\r'),
  fc.integer({ min: 0x0e, max: 0x1f }).map((code) => String.fromCharCode(code)),
);

const anyCharacter = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 });
const awkward = fc.oneof(word, word, lookalike, punctuation, blank, blank, forbiddenCharacter, anyCharacter);

/** Never empty, and always well formed. */
export const text: fc.Arbitrary<string> = fc.oneof(
  { withCrossShrink: true },
  joined(word, ' '),
  joined(fc.oneof(word, lookalike, punctuation), ' '),
  joined(fc.oneof(word, blank), ''),
  joined(awkward, ''),
  lookalike,
  // Many readers end the header at these dashes.
  joined(word, ' --- '),
);

/** Markdown as awkward as a body can be: it may hold a second header, and any mix of line endings. */
export const body: fc.Arbitrary<string> = fc.string({
  unit: fc.oneof(awkward, fc.constantFrom('# Title', '\r\n', '\n', '---\n', '---\r\nname: b\r\n---\r\n')),
  maxLength: 6,
});

/** Whether a body may start with a second header, which `strict` refuses. */
export const holdsKey = (markdown: string): boolean => markdown.includes('name: b');

function joined(piece: fc.Arbitrary<string>, separator: string): fc.Arbitrary<string> {
  return fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(separator));
}
