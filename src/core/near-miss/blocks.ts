// Cuts the top of a text into blocks, at the lines that someone may have meant as delimiters.
import type { Span } from '../diagnostics/fault.js';
import { skeleton, withoutIndent } from './key-line.js';

/** How many more lines of a block are read after the first one that does not look like YAML. */
const PROSE_LINES = 20;
/** A text with more blocks than this is prose divided by horizontal rules, so the search ends there. */
const MAX_BLOCKS = 40;
/** A block with this many lines that look like YAML is certainly not prose, so the rest need not be read. */
const PADDING_LINES = 100_000;

/** What an editor, a converter or a typo makes of three dashes: `\---`, `- - -`, `***`, `&mdash;`, `<hr>`. */
const HTML_DASH = /&(?:#\w{1,6}|[a-z]{0,4}dash|minus|hyphen);|<hr\/?>/gi;
const NOT_OF_A_RULE = /[^-\\*_=+~.\u2026]/;
/** A word, a heading, a quote, a table, or an item or bold text with a letter. It spares most lines the full test. */
const PLAINLY_NO_RULE =
  /^(?:[A-Za-z\d#>|`[\xC0-\u024F\u0370-\u052F\u4E00-\uD7A3]|(?:\*|- )[^&<A-Za-z]*[A-Za-z])/;
const NOT_OF_AN_OPENER = /[\w[{<\x80-\uFFFF]/;

export interface Line extends Span {
  /** Without its indentation. */
  readonly text: string;
  readonly indent: number;
  readonly isBelowBlank: boolean;
}

export interface Block {
  readonly opener: Line | undefined;
  /** The lines from the first on that look like YAML. */
  readonly yaml: Line[];
  /** The lines from the first that does not. */
  readonly prose: Line[];
  closer?: Line;
  /** It looks like YAML for as far as it was read. */
  isPadded?: boolean;
}

function isFence({ text, indent }: Line): boolean {
  return indent < 4 && /^(```|~~~)/.test(text);
}

export function isComment({ text }: Line): boolean {
  return text.startsWith('#');
}

/**
 * The line that closes one block opens the next, and a code fence ends the search.
 * On a file's first line, though, a fence or any other punctuation is an opener.
 * A block of which `isSettled` is true is the last, and the rest of it is not read.
 */
export function* blocksOf(
  lines: Iterable<Line>,
  isEntry: (line: Line) => boolean,
  isFirst: (line: Line) => boolean,
  isSettled: (block: Block) => boolean = () => false,
): Generator<Block> {
  let block: Block = { opener: undefined, yaml: [], prose: [] };
  let firstEntry: Line | undefined;
  let isInBlockScalar = false;
  let [count, blocks] = [0, 0];
  for (const line of lines) {
    const isNested = firstEntry !== undefined && line.indent > firstEntry.indent;
    if (!isNested) isInBlockScalar = /[|>][-+\d]{0,2}$/.test(line.text.trimEnd());
    if (isFence(line) && !(isNested && isInBlockScalar) && !isFirst(line)) break;
    if (
      !isNested &&
      (isFence(line) || isRule(line) || (isFirst(line) && !NOT_OF_AN_OPENER.test(line.text)))
    ) {
      yield { ...block, closer: line };
      if (++blocks === MAX_BLOCKS) return;
      [block, firstEntry] = [{ opener: line, yaml: [], prose: [] }, undefined];
    } else if (block.prose.length > 0) {
      if (block.prose.push(line) > PROSE_LINES) break;
    } else {
      const continues = isNested || (firstEntry !== undefined && /^[-\]}]/.test(line.text));
      const isYaml = continues || isComment(line) || isEntry(line);
      (isYaml ? block.yaml : block.prose).push(line);
      if (isYaml && !isComment(line)) firstEntry ??= line;
      if (isSettled(block)) break;
    }
    block.isPadded = ++count > PADDING_LINES;
    if (block.isPadded) break;
  }
  yield block;
}

/** A line that starts with three dashes, or that is nothing but a horizontal rule. */
function isRule({ text }: Line): boolean {
  if (PLAINLY_NO_RULE.test(text)) return false;
  const strokes = skeleton(text, '---').replace(HTML_DASH, '---');
  // In `- --flag`, the first dash starts an item of a list.
  return !NOT_OF_A_RULE.test(strokes) || (/^(\\?-){3}/.test(strokes) && !text.startsWith('- '));
}

/** The lines that are not blank. A lone CR ends a line too, so that a header saved that way is found. */
export function* linesOf(text: string, offset: number): Generator<Line> {
  const pattern = /[^\r\n]+/g;
  pattern.lastIndex = offset;
  let previousEnd = offset;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { 0: whole, index: start } = match;
    const visible = withoutIndent(whole);
    if (visible === '') continue;
    const isBelowBlank = !/^\r?\n?$/.test(text.slice(previousEnd, start));
    previousEnd = start + whole.length;
    yield { start, end: previousEnd, text: visible, indent: whole.length - visible.length, isBelowBlank };
  }
}
