// Makes a change in the text of a document, and leaves every other character in place.
// Each collection is edited from its end to its start, so the offsets of what is still to do stay right.
import type { Span } from '../core/diagnostics/fault.js';
import { firstLineStart, lineStart, nextLineStart } from '../core/diagnostics/text.js';
import type { Document } from '../core/header/document.js';
import { blockScalarComment } from '../core/header/quote.js';
import type { ListNode, MapNode, Node, Pair } from '../core/header/tree.js';
import { type Change, type EntryChanges, type Item, outcomeOf } from './change.js';
import { type Entry, emitBlock, emitEntry, emitInline, emitInlineEntry } from './emit.js';

export function rewrite({ text, header, root, bodyStart }: Document, change: EntryChanges): string {
  if (!header) {
    const lines = additionsTo(root, change).flatMap(emitEntry);
    return lines.length === 0
      ? text
      : insert(text, firstLineStart(text), asText(['---', ...lines, '---'], '', text));
  }
  const head = changeEntries(text.slice(0, bodyStart), root, change, header.end);
  // A header without pairs may be a written-out `null`, which cannot stand beside a key.
  const isNullReplaced = root.pairs.length === 0 && !root.flow && head.length > bodyStart;
  return (isNullReplaced ? splice(head, root, '') : head) + text.slice(bodyStart);
}

function changeInside(text: string, node: Node, change: Change): string {
  if (change.kind === 'entries' && node.kind === 'map')
    return changeEntries(text, node, change, nextLineStart(text, node.end));
  return change.kind === 'items' && node.kind === 'list' ? changeItems(text, node, change.items) : text;
}

/** In block style, new entries go to the line that starts at `end`. */
function changeEntries(text: string, map: MapNode, change: EntryChanges, end: number): string {
  let edited = append(text, map, additionsTo(map, change), end);
  for (const pair of map.pairs.toReversed()) {
    const inner = change.entries.get(pair.key);
    if (inner === 'remove') edited = removePair(edited, map, pair);
    else if (inner) edited = changeValue(edited, map, pair, inner);
  }
  return edited;
}

function additionsTo({ pairs }: MapNode, { entries }: EntryChanges): Entry[] {
  const present = new Set(pairs.map(({ key }) => key));
  return [...entries].flatMap(([key, change]): Entry[] =>
    change === 'remove' || present.has(key) ? [] : [[key, outcomeOf(undefined, change)]],
  );
}

function append(
  text: string,
  { flow, pairs, start }: MapNode,
  entries: readonly Entry[],
  end: number,
): string {
  if (entries.length === 0) return text;
  const [first, last] = [pairs[0], pairs.at(-1)];
  if (flow)
    return insert(
      text,
      last?.value.end ?? start + 1,
      (last ? ', ' : '') + entries.map(emitInlineEntry).join(', '),
    );
  return insert(
    text,
    end,
    asText(entries.flatMap(emitEntry), first ? indentAt(text, first.keyAt.start) : '', text),
  );
}

function removePair(text: string, map: MapNode, { keyAt, value }: Pair): string {
  if (map.flow) {
    const [before, after] = [text.slice(0, keyAt.start), text.slice(value.end)];
    // A comma goes too, but not the space that a comment needs before it.
    const rest = after.replace(/^((?:\s|#[^\n]*\n)*),(?: (?!#))?/, '$1');
    return (rest === after ? before.replace(/, *$/, '') : before) + rest;
  }
  // The first key of an item shares its line with the item's dash.
  return startsLine(text, keyAt.start)
    ? splice(text, { start: lineStart(text, keyAt.start), end: nextLineStart(text, value.end) }, '')
    : splice(text, { start: keyAt.start, end: value.end }, '');
}

function changeValue(text: string, map: MapNode, pair: Pair, change: Change): string {
  const { keyAt, value: old } = pair;
  if (change.kind !== 'write') {
    const edited = changeInside(text, old, change);
    return isEmptied(old, change) ? fillEmptyValue(edited, pair, {}) : edited;
  }
  if (old.start === old.end) return fillEmptyValue(text, pair, change.value);
  if (!map.flow && lineStart(text, old.start) > keyAt.start) return replaceBelowKey(text, pair, change.value);
  return splice(text, old, emitInline(change.value) + blockScalarComment(text.slice(old.start, old.end)));
}

/** A map in block style that loses its last entry would be read as null. */
function isEmptied(node: Node, change: Change): boolean {
  return node.kind === 'map' && !node.flow && Object.keys(Object(outcomeOf(node, change))).length === 0;
}

function changeItems(text: string, list: ListNode, items: readonly Item[]): string {
  const changed = ({ start, end }: Span, node: Node, change: Change): string => {
    const edited = isEmptied(node, change) ? splice(text, node, '{}') : changeInside(text, node, change);
    return edited.slice(start, end + edited.length - text.length);
  };
  if (list.flowText !== undefined) {
    const parts = items.map(({ from, change }) =>
      from ? changed(from, from, change) : emitInline(outcomeOf(from, change)),
    );
    // Items that are only added go after the last one, so that the layout and the comments stay.
    const last = list.items.at(-1);
    const isAppended = list.items.every(
      (item, index) => items[index]?.from === item && items[index].change.kind === 'keep',
    );
    if (last && isAppended) return insert(text, last.end, ['', ...parts.slice(list.items.length)].join(', '));
    return splice(text, list, `[${parts.join(', ')}]`);
  }

  // An item's lines are its own and the comments above it. The first item's are given the indent that the others have.
  const indent = indentAt(text, list.start);
  const ends = list.items.map(({ end }) => nextLineStart(text, end));
  const spans = new Map(
    list.items.map((item, index) => [
      item,
      { start: ends[index - 1] ?? list.start, end: ends[index] ?? list.end },
    ]),
  );
  const lines = items.map(({ from, change }) => {
    const span = from && spans.get(from);
    if (!from || !span) return asText(emitBlock([outcomeOf(from, change)]), indent, text);
    return (span.start === list.start ? indent : '') + changed(span, from, change);
  });
  const end = nextLineStart(text, list.end);
  return startsLine(text, list.start)
    ? splice(text, { start: lineStart(text, list.start), end }, lines.join(''))
    : splice(text, { start: list.start, end }, lineEndingOf(text) + lines.join(''));
}

function fillEmptyValue(text: string, { keyAt }: Pair, value: unknown): string {
  // In braces, a key can stand without a colon.
  const colon = /^(?:\s|#[^\n]*\n)*:/.exec(text.slice(keyAt.end))?.[0];
  return insert(text, keyAt.end + (colon?.length ?? 0), `${colon ? '' : ':'} ${emitInline(value)}`);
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

function asText(lines: readonly string[], indent: string, file: string): string {
  const ending = lineEndingOf(file);
  return lines.map((line) => indent + line + ending).join('');
}

function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === '';
}

function indentAt(text: string, offset: number): string {
  return ' '.repeat(offset - lineStart(text, offset));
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
