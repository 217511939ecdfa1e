// The parts of a file's syntax that the fuzzer can name as the cause of a difference.

export interface Feature {
  /** Users keep these names in their lists of known kinds, so they must not change. */
  readonly name: string;
  readonly pattern: RegExp;
  /** What takes the place of each match when the feature is removed. */
  readonly replacement: string | ((match: string) => string);
  /** It is one of several ways to write the same value. */
  readonly isStyle?: boolean;
}

const ESCAPE: Feature = {
  name: 'an escape',
  pattern: /\\(?:x\w{2}|u\w{4}|U\w{8}|\r?\n +|.)/g,
  replacement: unescaped,
  isStyle: true,
};

/** A file that needs several of these to fail is named after the first, so the more unusual ones come first. */
const FEATURES: readonly Feature[] = [
  { name: 'a byte order mark', pattern: /^\uFEFF+/g, replacement: '' },
  { name: 'dashes inside a line', pattern: /(?<!^\uFEFF?|\n)---|---(?!\r?\n|$)/g, replacement: 'a' },
  { name: 'a key with no text', pattern: /(?<=(?:^|[[{,]|- )[ \t]*):/gm, replacement: 'a:' },
  { name: 'a name of a prototype', pattern: /__proto__|constructor|toString/g, replacement: 'p' },
  { name: 'a merge key', pattern: /<</g, replacement: 'm' },
  { name: 'CRLF', pattern: /\r\n/g, replacement: '\n' },
  { name: 'a control character', pattern: /[\0-\b\v\f\x0E-\x1F\x7F-\x9F]|\r(?!\n)/g, replacement: 'a' },
  { name: 'a tab', pattern: /\t/g, replacement: ' ' },
  { name: 'text outside ASCII', pattern: /(?!^\uFEFF)[^\0-\x9F]/gu, replacement: 'a' },
  { name: 'a flow collection', pattern: /[[\]{}]/g, replacement: '', isStyle: true },
  ESCAPE,
  { name: 'a block scalar', pattern: /(?<=[:-]\s+)[|>][-+\d]*/g, replacement: '', isStyle: true },
  { name: 'a comment', pattern: /(?<!\S)#.*/g, replacement: '' },
  { name: 'quotes', pattern: /["']/g, replacement: '', isStyle: true },
  { name: 'an indented line', pattern: /^ +(?=\S)/gm, replacement: '', isStyle: true },
];

export function featuresOf(content: string): Feature[] {
  return FEATURES.filter(({ pattern }) => content.search(pattern) !== -1);
}

/** A feature that an escape hides counts too, such as the dashes in `"\x2d--"`. */
export function gainsFeature(before: string, after: string): boolean {
  const within = (content: string): Feature[] => [content, without(content, ESCAPE)].flatMap(featuresOf);
  const had = within(before);
  return within(after).some((feature) => !had.includes(feature));
}

export function without(content: string, { pattern, replacement }: Feature): string {
  return content.replace(pattern, typeof replacement === 'string' ? () => replacement : replacement);
}

/** Writes out an escape of printable ASCII, drops an escaped line break, and puts a letter for any other escape. */
function unescaped(written: string): string {
  if (written.includes('\n')) return '';
  const code = Number.parseInt(written.slice(2), 16);
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : 'a';
}
