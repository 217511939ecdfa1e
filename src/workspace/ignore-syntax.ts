// The syntax of gitignore(5). Git matches bytes, so text is held here as Latin-1, one character a byte.

export interface IgnoreRule {
  /** Of two rules that match, the one on the later line decides. */
  readonly line: number;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  /** It matches the whole path from the ignore file's folder. */
  readonly pattern: string;
}

/** The key of a piece that matches any bytes within one name. */
export const STAR = 'star';
/** The key of a piece that matches any number of whole folders. */
export const FOLDERS = 'folders';

interface Piece {
  /** Pieces with one key match the same. A literal byte is its own key. */
  readonly key: string;
  readonly end: number;
  /** For `?` and `[…]`: a bit for each byte that it matches. */
  readonly bytes?: bigint;
}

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

const STARS = /(?<=^|\/)(?:\*{2,}\/)+|\*+/y;
/** `a/**` matches what `a` holds, and not `a` itself. */
const AT_LEAST_ONE_NAME = /(?<=^|\/)\*{2,}(?=$|\\\/)/g;

export function toLatin1(text: string | Uint8Array): string {
  return Buffer.from(text).toString('latin1');
}

export function parseIgnoreFile(bytes: Uint8Array): IgnoreRule[] {
  return toLatin1(bytes)
    .replace(/^\xEF\xBB\xBF/, '')
    .split('\n')
    .flatMap((text, line) => parseLine(text, line) ?? []);
}

/** Gives `undefined` at the end, and for a malformed piece: git lets its pattern match nothing. */
export function pieceAt(pattern: string, at: number): Piece | undefined {
  switch (pattern[at]) {
    case '*':
      STARS.lastIndex = at;
      return { key: STARS.exec(pattern)?.[0].endsWith('/') ? FOLDERS : STAR, end: STARS.lastIndex };
    case '?':
      return { key: 'any', end: at + 1, bytes: ~0n };
    case '[':
      return classAt(pattern, at);
    default: {
      const end = pattern[at] === '\\' ? at + 2 : at + 1;
      return end > pattern.length ? undefined : { key: pattern.charAt(end - 1), end };
    }
  }
}

function parseLine(text: string, line: number): IgnoreRule | undefined {
  if (text.startsWith('#')) return undefined;
  const trimmed = withoutTrailingSpaces(text.replace(/\0.*|\r$/s, ''));
  const negated = trimmed.startsWith('!');
  const foldersOnly = trimmed.endsWith('/');
  const typed = trimmed.slice(negated ? 1 : 0, foldersOnly ? -1 : undefined);
  if (typed === '') return undefined;
  const whole = typed.includes('/') ? typed.replace(/^\//, '') : `**/${typed}`;
  return { line, negated, foldersOnly, pattern: whole.replace(AT_LEAST_ONE_NAME, '**/*') };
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

function classAt(pattern: string, start: number): Piece | undefined {
  const negated = pattern[start + 1] === '!' || pattern[start + 1] === '^';
  let at = start + (negated ? 2 : 1);
  let bytes = 0n;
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
      for (let i = 0; i < pairs.length; i += 2) bytes |= range(pairs.charCodeAt(i), pairs.charCodeAt(i + 1));
      at = nextBracket + 1;
    } else {
      const first = takeByte();
      const isRange = pattern[at] === '-' && at + 2 < pattern.length && pattern[at + 1] !== ']';
      if (isRange) at++;
      // A range that runs backwards still holds its first byte.
      bytes |= range(first, isRange ? Math.max(first, takeByte()) : first);
    }
  } while (pattern[at] !== ']');
  return { key: pattern.slice(start, at + 1), end: at + 1, bytes: negated ? ~bytes : bytes };
}

function range(first: number, last: number): bigint {
  return (2n << BigInt(last)) - (1n << BigInt(first));
}
