import type { FieldTable } from '../decoders/struct.js';
import type { Fault, Span } from '../diagnostics/fault.js';
import { firstLineStart } from '../diagnostics/text.js';
import type { Document } from '../header/document.js';
import { startsWithOwnedKey, withoutIndent } from './key-line.js';

const SEARCHED_LINES = 20;
/** So many lines that look like YAML are no prose, and reading on would only cost time. */
const PADDING_LINES = 100_000;
const CODE_FENCE = /^ {0,3}(```|~~~)/;
const LOOKS_LIKE_YAML = /^($|[\s#-]|\S+:(\s|$))/;

interface Line extends Span {
  readonly number: number;
  readonly text: string;
  readonly ending: string;
}

/** Finds a header that its author meant, but that the envelope does not recognise. */
export function findMalformedDelimiter(
  { text, header, root, bodyStart }: Document,
  fields: FieldTable,
): Fault[] {
  if (root.pairs.length > 0) return [];
  const start = header ? bodyStart : firstLineStart(text);
  const [first] = lines(text, start);
  if (!first) return [];

  if (startsWithOwnedKey(first.text, fields)) {
    const hint = header
      ? 'The header is closed before its first key. Remove the second --- line.'
      : 'The file starts with a key, but no --- line opens the header. Add one above it.';
    return [malformed(first, hint)];
  }
  if (header) return [];
  if (first.text.includes('\0')) return [malformed(first, 'The file looks like UTF-16. Save it as UTF-8.')];

  const opener = findOpener(lines(text, start), fields);
  return opener ? [malformed(opener, openerHint(opener, text.slice(start, opener.start)))] : [];
}

function findOpener(candidates: Iterable<Line>, fields: FieldTable): Line | undefined {
  let opener: Line | undefined;
  for (const line of candidates) {
    if (CODE_FENCE.test(line.text)) break;
    if (opener && (startsWithOwnedKey(line.text, fields) || line.number > PADDING_LINES)) return opener;

    const isDashes = line.text.includes('---') && withoutIndent(line.text).startsWith('---');
    if (line.number <= SEARCHED_LINES) {
      if (isDashes) opener = line;
    } else if (!opener || isDashes || !LOOKS_LIKE_YAML.test(line.text)) {
      // A header that opened in time is followed to its end, so padding it hides nothing.
      break;
    }
  }
  return undefined;
}

function openerHint({ text, ending }: Line, before: string): string {
  if (before.trim() !== '') return 'Text stands above the opening ---. Move it below the header.';
  if (before !== '') return 'Blank lines stand above the opening ---. Remove them.';
  if (!text.startsWith('---'))
    return 'Blanks or invisible characters stand before the opening ---. Remove them.';
  if (text.startsWith('----')) return 'The opening line has too many dashes. Use exactly three.';
  if (text === '---' && ending === '\r')
    return 'Lines end in a lone CR. Save the file with LF or CRLF endings.';
  return withoutIndent(text.slice(3)) === ''
    ? 'The opening --- has trailing blanks or invisible characters. Remove them.'
    : 'The opening --- has text after it. Leave the dashes alone on their line.';
}

function malformed(at: Span, hint: string): Fault {
  const expected = 'the keys between two --- lines at the very top; as it stands, they are all ignored';
  return { code: 'malformed-delimiter', at, expected, hint };
}

/** Here a lone CR ends a line too, since a file saved that way is one of the near misses. */
function* lines(text: string, offset: number): Generator<Line> {
  let number = 0;
  for (const match of text.slice(offset).matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    const [, line = '', ending = ''] = match;
    const start = offset + match.index;
    yield { number: ++number, text: line, ending, start, end: start + line.length };
  }
}
