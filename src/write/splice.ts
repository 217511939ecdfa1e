// Each function makes one edit to the text of a document, and leaves every other character in place.
import type { Span } from '../core/diagnostics/fault.js';
import { firstLineStart, lineStart, nextLineStart } from '../core/diagnostics/text.js';
import type { Document } from '../core/header/document.js';
import { findPair, type Pair } from '../core/header/tree.js';
import { type Entry, emitBlock, emitEntry, emitInline, emitInlineEntry } from './emit.js';

export function setKey(document: Document, entry: Entry): string {
  const [key, value] = entry;
  const pair = findPair(document.root, key);
  if (!pair) return document.root.flow ? appendInBraces(document, entry) : append(document, entry);

  const { text } = document;
  if (pair.value.start === pair.value.end) return fillEmptyValue(text, pair, value);
  const isBelowKey = lineStart(text, pair.value.start) > pair.keyAt.start;
  return isBelowKey && !document.root.flow
    ? replaceBelowKey(text, pair, value)
    : replaceInline(text, pair, value);
}

export function removeKey({ text, root }: Document, key: string): string {
  const pair = findPair(root, key);
  if (!pair) return text;
  const { keyAt, value } = pair;
  if (!root.flow)
    return splice(text, { start: lineStart(text, keyAt.start), end: nextLineStart(text, value.end) }, '');

  // In braces the comma goes too, but not the space that a comment needs before it.
  const rest = text.slice(value.end, root.end).replace(/^((?:\s|#[^\n]*\n)*),(?: (?!#))?/, '$1');
  return splice(text, { start: keyAt.start, end: root.end }, rest);
}

function append({ text, header, root }: Document, entry: Entry): string {
  const ending = lineEndingOf(text);
  const [first] = root.pairs;
  const indent = first ? indentAt(text, first.keyAt.start) : '';
  const lines = emitEntry(entry)
    .map((line) => indent + line + ending)
    .join('');
  if (!header) return insert(text, firstLineStart(text), `---${ending}${lines}---${ending}`);

  const appended = insert(text, header.end, lines);
  // A header without pairs may be a written-out `null`, which cannot stand beside a key.
  return first ? appended : splice(appended, root, '');
}

function appendInBraces({ text, root }: Document, entry: Entry): string {
  const last = root.pairs.at(-1);
  return insert(text, last?.value.end ?? root.start + 1, (last ? ', ' : '') + emitInlineEntry(entry));
}

function fillEmptyValue(text: string, pair: Pair, value: unknown): string {
  const colonEnd = afterColon(text, pair);
  // In braces, a key can stand without a colon.
  return insert(
    text,
    colonEnd ?? pair.keyAt.end,
    `${colonEnd === undefined ? ':' : ''} ${emitInline(value)}`,
  );
}

function replaceInline(text: string, { value: old }: Pair, value: unknown): string {
  return splice(text, old, emitInline(value) + blockScalarComment(text.slice(old.start, old.end)));
}

/** The comment after the `|` or `>` of a block scalar, which a value that takes its place must keep. */
export function blockScalarComment(typed: string): string {
  return /^[|>][-+\d]*([ \t]+#[^\r\n]*)/.exec(typed)?.[1] ?? '';
}

function replaceBelowKey(text: string, pair: Pair, value: unknown): string {
  const { keyAt, value: old } = pair;
  const above = text.slice(0, lineStart(text, old.start));
  const ending = above.endsWith('\r\n') ? '\r\n' : '\n';
  const indent = `${indentAt(text, keyAt.start)}  `;
  const block = emitBlock(value).map((line) => ending + indent + line);

  const replaced = splice(text, { start: above.length - ending.length, end: old.end }, block.join(''));
  return block.length > 0 ? replaced : fillEmptyValue(replaced, pair, value);
}

function afterColon(text: string, { keyAt, value }: Pair): number | undefined {
  const index = text.slice(keyAt.end, value.start).indexOf(':');
  return index === -1 ? undefined : keyAt.end + index + 1;
}

function indentAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset);
}

function lineEndingOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

function insert(text: string, offset: number, addition: string): string {
  return splice(text, { start: offset, end: offset }, addition);
}

function splice(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
