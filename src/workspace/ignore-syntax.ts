// The syntax of gitignore(5). Git matches bytes, so text is held here as Latin-1, one character a byte.

/** One byte out of a set. The 256 bits are packed in a string, so that equal sets are equal keys. */
type ByteSet = string & { readonly brand: 'ByteSet' };

/** Any bytes within one name. */
export const STAR = '*';
/** Any number of whole folders. */
export const FOLDERS = '**/';

export type Piece = ByteSet | typeof STAR | typeof FOLDERS;

export interface IgnoreRule {
  /** Of two rules that match, the one on the later line decides. */
  readonly line: number;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  /** They match the whole path from the ignore file's folder. */
  readonly pieces: readonly Piece[];
}

type Range = readonly [first: number, last: number];

export const SLASH = 0x2f;

/** Each pair of characters is a range. */
const NAMED_CLASSES = new Map(
  Object.entries({
    alnum: '09AZaz',
    alpha: 'AZaz',
    blank: '\t\t  ',
    cntrl: '\0\x1f\x7f\x7f',
    digit: '09',
    graph: '!~',
    lower: 'az',
    print: ' ~',
    punct: '!/:@[`{~',
    space: '\t\n\r\r  ',
    upper: 'AZ',
    xdigit: '09AFaf',
  }),
);

const LITERALS: ByteSet[] = [];
const ANY_BYTE = wildcard([], true);

export function parseIgnoreFile(bytes: Uint8Array): IgnoreRule[] {
  return Buffer.from(bytes)
    .toString('latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .split('\n')
    .flatMap((text, line) => parseLine(text, line) ?? []);
}

export function holds(set: ByteSet, byte: number): boolean {
  return (set.charCodeAt(byte >> 4) & (1 << (byte & 15))) !== 0;
}

function parseLine(text: string, line: number): IgnoreRule | undefined {
  if (text === '' || text.startsWith('#')) return undefined;
  const trimmed = withoutTrailingSpaces(text.replace(/\0.*|\r$/s, ''));
  const negated = trimmed.startsWith('!');
  const foldersOnly = trimmed.endsWith('/');
  const pattern = trimmed.slice(negated ? 1 : 0, foldersOnly ? -1 : undefined);
  if (pattern === '') return undefined;
  const pieces = parsePattern(pattern.includes('/') ? pattern.replace(/^\//, '') : FOLDERS + pattern);
  return pieces && { line, negated, foldersOnly, pieces };
}

function withoutTrailingSpaces(text: string): string {
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === ' ') continue;
    if (text[at] === '\\') at++;
    end = at + 1;
  }
  return text.slice(0, end);
}

/** A malformed pattern gives `undefined`: git lets it match nothing. */
function parsePattern(pattern: string): Piece[] | undefined {
  const pieces: Piece[] = [];
  for (let at = 0; at < pattern.length; ) {
    const start = at;
    const character = pattern[at++];
    if (character === '*') {
      while (pattern[at] === '*') at++;
      const mayCrossFolders = at - start > 1 && (start === 0 || pattern[start - 1] === '/');
      const endsName = at === pattern.length || pattern[at] === '/' || pattern.startsWith('\\/', at);
      if (mayCrossFolders && endsName && pieces.at(-1) !== FOLDERS) pieces.push(FOLDERS);
      if (mayCrossFolders && pattern[at] === '/') at++;
      else pieces.push(STAR);
    } else if (character === '[') {
      const parsed = parseClass(pattern, at);
      if (!parsed) return undefined;
      pieces.push(parsed.set);
      at = parsed.end;
    } else if (character === '?') {
      pieces.push(ANY_BYTE);
    } else {
      if (character === '\\' && at++ === pattern.length) return undefined;
      pieces.push(literal(pattern.charCodeAt(at - 1)));
    }
  }
  return pieces;
}

/** `start` is just past the opening bracket. */
function parseClass(pattern: string, start: number): { set: ByteSet; end: number } | undefined {
  const negated = pattern[start] === '!' || pattern[start] === '^';
  const ranges: Range[] = [];
  let at = negated ? start + 1 : start;
  let nextBracket = -1;
  const takeByte = (): number => {
    if (pattern[at] === '\\') at++;
    return pattern.charCodeAt(at++);
  };

  // A closing bracket that comes first is a member.
  do {
    if (nextBracket <= at) nextBracket = pattern.indexOf(']', at + 1);
    if (nextBracket === -1) return undefined;
    if (pattern.startsWith('[:', at) && nextBracket > at + 2 && pattern[nextBracket - 1] === ':') {
      const pairs = NAMED_CLASSES.get(pattern.slice(at + 2, nextBracket - 1));
      if (!pairs) return undefined;
      for (let i = 0; i < pairs.length; i += 2) ranges.push([pairs.charCodeAt(i), pairs.charCodeAt(i + 1)]);
      at = nextBracket + 1;
    } else {
      const first = takeByte();
      const isRange = pattern[at] === '-' && pattern[at + 1] !== ']';
      if (isRange) at++;
      // A range that runs backwards still holds its first byte.
      ranges.push([first, isRange ? Math.max(first, takeByte()) : first]);
    }
  } while (pattern[at] !== ']');
  return { set: wildcard(ranges, negated), end: at + 1 };
}

function literal(byte: number): ByteSet {
  LITERALS[byte] ??= pack(1n << BigInt(byte));
  return LITERALS[byte];
}

/** No wildcard matches a slash. */
function wildcard(ranges: readonly Range[], negated: boolean): ByteSet {
  let bits = 0n;
  for (const [first, last] of ranges) bits |= (2n << BigInt(last)) - (1n << BigInt(first));
  return pack((negated ? ~bits : bits) & ~(1n << BigInt(SLASH)));
}

function pack(bits: bigint): ByteSet {
  const words: number[] = [];
  for (let rest = bits; words.length < 16; rest >>= 16n) words.push(Number(rest & 0xffffn));
  return String.fromCharCode(...words) as ByteSet;
}
