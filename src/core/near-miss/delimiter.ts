// A header was meant where a block of entries, with a known key among them, stands at the top of the file or of its body.
import type { FieldTable } from '../decoders/struct.js';
import type { Fault, Span } from '../diagnostics/fault.js';
import { firstLineStart } from '../diagnostics/text.js';
import type { Document } from '../header/document.js';
import { type Block, blocksOf, isComment, type Line, linesOf } from './blocks.js';
import { keyOfLine, withoutIndent } from './key-line.js';
import { keysIn, startsWithKeyMeant } from './keys-in-text.js';
import { keyMeant } from './spelling.js';

const HIDDEN_COMMENT = /\s*(?:<!--.*?-->|\/\*.*?\*\/|{#.*?#}|(?:\/\/|\[\/\/\]:)[^\r\n]*)/sy;
/** Also matches comments that start with `#`, which Markdown shows as headings. */
const ANY_COMMENT = new RegExp(`${HIDDEN_COMMENT.source}|\\s*#[^\\r\\n]*`, 'sy');
/** An opener may stand in the first 20 lines below the leading comments. */
const SEARCHED_LINES = /\s*(?:[^\r\n]*(?:\r\n?|\n|$)){20}/y;
/** A label that prose puts before a colon, such as "Context", "Allowed tools", "ARGUMENTS". */
const LABEL = /^[A-Z](?:[a-z]*|[A-Z]*)(?: [A-Za-z]+){0,2}$/;
/** An entry whose value is a sentence. */
const SENTENCE = /^[^:]*: +[A-Za-z]+(?: [a-z']+,?){2}.*[.!?]$/;
/** An entry whose value is a placeholder. Hosts fill those in only in a body, so the line is prose. */
const FILLED_IN = /^[^:]*: +(?:\$ARGUMENTS|\$\d|!`)/;
/**
 * Most bodies start with a line that is neither an entry nor a delimiter, perhaps below headings, and need no search.
 * A line with no colon in its first 120 characters is prose, however it goes on.
 */
const PLAIN_START =
  /(?:\s*#[^\r\n]*[\r\n]){0,3}\s*[A-Za-z](?:[^:=\uFF1A\r\n]{120}|[^:=\uFF1A\r\n]*(?:[\r\n]|$))/y;
/** How much of a line is searched for keys that do not start it. */
const SEARCHED_LENGTH = 4096;

/** gray-matter, which several hosts use, takes a word after the dashes for the header's language, and runs JavaScript. */
const LANGUAGE_OPENER =
  /^\uFEFF?---(?:[\p{L}\p{N}_]|[^\S\n]+(?:js|javascript|json|ya?ml|coffee|coffeescript|cson)[^\S\n]*(?:\n|$))/iu;

export function opensWithLanguage(text: string): boolean {
  return text.startsWith('---', firstLineStart(text)) && LANGUAGE_OPENER.test(text);
}

/** Finds a header that its author meant, but that the envelope does not recognise. */
export function findMalformedDelimiter(document: Document, fields: FieldTable): Fault[] {
  return document.header ? findBelowHeader(document, fields) : findWithoutHeader(document.text, fields);
}

function findBelowHeader({ text, root, bodyStart }: Document, fields: FieldTable): Fault[] {
  PLAIN_START.lastIndex = bodyStart;
  if (PLAIN_START.test(text)) return [];

  const lines = linesOf(text, after(HIDDEN_COMMENT, text, bodyStart));
  for (const block of blocksOf(lines, isEntryOf(fields), () => false, startsAsProse)) {
    const { opener, yaml, prose, closer } = block;
    const [first] = yaml;
    const top = opener ?? first;
    // Markdown shows text that is indented this far as code, so it is an example.
    if (top && top.indent >= 4) break;
    const startsAsHeader = first !== undefined && !isComment(first);
    if (
      top &&
      (startsAsHeader || prose.length === 0) &&
      isHeader(block, !!opener && startsAsHeader, fields)
    ) {
      const hint =
        root.pairs.length === 0
          ? 'The header is closed before its first key. Remove the second --- line.'
          : 'These keys stand below the closing ---, so they are read as prose. Move them into the header above.';
      return [malformed(top, hint)];
    }
    if (prose.length > 0 || (first && (!startsAsHeader || closer?.isBelowBlank))) break;
  }
  return [];
}

/** Below a header, text that starts with a heading or a sentence and has a line of prose is the body. */
function startsAsProse({ yaml: [first], prose }: Block): boolean {
  return prose.length > 0 && (first === undefined || isComment(first));
}

function findWithoutHeader(text: string, fields: FieldTable): Fault[] {
  const start = firstLineStart(text);
  const [first] = linesOf(text, start);
  if (!first) return [];
  if (first.text.includes('\0')) return [malformed(first, 'The file looks like UTF-16. Save it as UTF-8.')];
  if (opensWithLanguage(text)) {
    const message = 'The opening --- names a language. Some hosts then run the header as JavaScript.';
    return [
      { ...malformed(first, 'Leave the dashes alone on their line, and write the header in YAML.'), message },
    ];
  }

  // The header may stand below the leading comments, or inside them.
  const top = after(HIDDEN_COMMENT, text, start);
  const block = findBlock(text, top, fields) ?? (top > start ? findBlock(text, start, fields) : undefined);
  // Some hosts take this line for an opener, and any three dashes for a closer.
  const isLoose = /^---[^\S\n]+\n/.test(text.slice(start)) && text.includes('---', first.end);
  const opener = block?.opener ?? (isLoose ? first : undefined);
  if (opener) return [malformed(opener, openerHint(text, start, opener))];

  const unopened = block?.yaml[0] ?? block?.prose[0];
  return unopened
    ? [malformed(unopened, 'The file has keys, but no --- line opens the header. Put one at the very top.')]
    : [];
}

function findBlock(text: string, top: number, fields: FieldTable): Block | undefined {
  const [first] = linesOf(text, top);
  SEARCHED_LINES.lastIndex = after(ANY_COMMENT, text, top);
  const searchEnd = SEARCHED_LINES.test(text) ? SEARCHED_LINES.lastIndex : text.length;
  const isFirst = (line: Line): boolean => line.start === first?.start;

  for (const block of blocksOf(linesOf(text, top), isEntryOf(fields), isFirst)) {
    const { opener, closer } = block;
    // Below text, a line that is not dashes is a horizontal rule or underlines a heading, unless the same line closes the block.
    const isOpened =
      opener !== undefined &&
      (isFirst(opener) ||
        (opener.indent < 4 && (opener.text.startsWith('---') || opener.text === closer?.text)));
    if ((isOpened || !opener) && isHeader(block, isOpened, fields)) return block;
    if (closer && closer.start >= searchEnd) break;
  }
  return undefined;
}

/** The more a block's delimiters look like a header's, the less evidence its keys must give. */
function isHeader(block: Block, isOpened: boolean, fields: FieldTable): boolean {
  const { opener, yaml, prose, closer, isPadded } = block;
  if (isOpened && isPadded) return true;

  const lines = [...yaml, ...prose];
  // A horizontal rule has a blank line above it, and an underline has a heading. Neither closes a header.
  const isClosed = closer !== undefined && !closer.isBelowBlank && !prose.at(-1)?.isBelowBlank;
  const isSolid = isClosed && prose.length === 0 && !(opener && lines[0]?.isBelowBlank);
  const isFramed = isOpened || (closer !== undefined && /^[a-z]/.test(yaml[0]?.text ?? ''));
  const indent = lines.find((line) => !isComment(line))?.indent ?? 0;

  const keys = (isClosed ? lines : isFramed ? yaml : firstParagraph(yaml))
    .filter((line) => line.indent <= indent && !isComment(line) && !isProse(line, fields))
    .filter((line) => isSolid || !isSentence(line, fields))
    .flatMap((line) =>
      opener && line.text.startsWith('{') ? keysWithin(line, fields) : (keyOf(line, isSolid) ?? []),
    );
  return [...(opener ? keysWithin(opener, fields) : []), ...keys].some(
    (key) => keyMeant(key, fields) !== undefined && (isSolid || !mayBeProse(key, fields)),
  );
}

/** True of "arguments: $1" and "Context: a full shed", which are prose whatever delimiters stand around them. */
function isProse({ text }: Line, fields: FieldTable): boolean {
  return FILLED_IN.test(text) || (LABEL.test(keyOfLine(text) ?? '') && !startsWithKeyMeant(text, fields));
}

/** True of "tools: use them with care.", but not where the key takes free text. */
function isSentence({ text }: Line, fields: FieldTable): boolean {
  return SENTENCE.test(text) && !fields.get(keyOfLine(text) ?? '')?.meaning.freeText;
}

/** A word that is not spelled exactly like a known key may be a label in prose, unless it nearly names a tool list or a switch. */
function mayBeProse(key: string, fields: FieldTable): boolean {
  if (fields.has(key)) return false;
  const authority = fields.get(keyMeant(key, fields) ?? '')?.meaning.authority;
  return LABEL.test(key) || (/^[a-z]+$/.test(key) && (authority?.kind ?? 'descriptive') === 'descriptive');
}

function firstParagraph(lines: readonly Line[]): readonly Line[] {
  if (lines[0] && isComment(lines[0])) return [];
  const end = lines.findIndex((line, index) => index > 0 && line.isBelowBlank);
  return end === -1 ? lines : lines.slice(0, end);
}

function isEntryOf(fields: FieldTable): (line: Line) => boolean {
  return (line) => {
    const key = keyOf(line, true);
    return key !== undefined && (!/\s/.test(key) || keyMeant(key, fields) !== undefined);
  };
}

function keyOf({ text }: Line, mayBeToml: boolean): string | undefined {
  // An item of a list, or a command's flag.
  if (text.startsWith('-')) return undefined;
  return (mayBeToml ? /^([\w-]+) ?=/.exec(text)?.[1] : undefined) ?? keyOfLine(text);
}

function keysWithin({ text }: Line, fields: FieldTable): string[] {
  return Array.from(
    keysIn(text.slice(0, SEARCHED_LENGTH).replace(/^\W+/, ''), fields),
    ({ written }) => written,
  );
}

/** The start of what follows the `comments` that stand at `offset`. */
function after(comments: RegExp, text: string, offset: number): number {
  let end = offset;
  comments.lastIndex = offset;
  while (comments.test(text)) end = comments.lastIndex;
  return end;
}

function openerHint(file: string, fileStart: number, { text, start, end, indent }: Line): string {
  const before = file.slice(fileStart, start);
  if (/^(```|~~~)/.test(before.trimStart() || text))
    return 'A code fence stands around the header. Remove it, and start the file with ---.';
  if (before.trim() !== '') return 'Text stands above the opening ---. Move it below the header.';
  if (before !== '') return 'Blank lines stand above the opening ---. Remove them.';
  if (!text.startsWith('---'))
    return 'The opening line is not three plain dashes. Type --- there, and on the closing line.';
  if (indent > 0) return 'Blanks or invisible characters stand before the opening ---. Remove them.';
  if (text.startsWith('----')) return 'The opening line has too many dashes. Use exactly three.';
  if (text === '---' && file[end] === '\r')
    return 'Lines end in a lone CR. Save the file with LF or CRLF endings.';
  return withoutIndent(text.slice(3)) === ''
    ? 'The opening --- has trailing blanks or invisible characters. Remove them.'
    : 'The opening --- has text after it. Leave the dashes alone on their line.';
}

function malformed({ start, end }: Span, hint: string): Fault {
  return {
    code: 'malformed-delimiter',
    at: { start, end },
    expected: 'the keys between two --- lines at the very top',
    message: 'These keys are not read as a header, so none of them applies.',
    hint,
    loses: 'restriction',
  };
}
