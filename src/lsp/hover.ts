import { type Hover, type MarkupContent, MarkupKind, type Position, type Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Field } from '../core/decoders/struct.js';
import { FILE_START } from '../core/diagnostics/fault.js';
import { printable } from '../core/diagnostics/format.js';
import { emptyMap } from '../core/header/tree.js';
import { RULES } from '../rules/registry.js';
import { cursorAt, wordEnd } from './cursor.js';
import { dataCursorAt, isData } from './data-cursor.js';
import { findingsOf } from './findings.js';
import type { Analysis } from './project.js';
import { fieldsIn, slotsAt } from './slots.js';

/** What the key under the pointer means, and the help of each rule that objects there. */
export function hover(analysis: Analysis, document: TextDocument, position: Position): Hover | undefined {
  const field = fieldAt(analysis, document.getText(), document.offsetAt(position));
  const findings = findingsOf(analysis, document).filter(({ range }) => covers(range, position));
  const codes = [...new Set(findings.map(({ code }) => code))];
  const paragraphs = [
    ...(field ? describe(field) : []),
    ...codes.map((code) => `${RULES[code].summary} (${code}). ${RULES[code].help}`),
  ];
  return paragraphs.length === 0 ? undefined : { contents: plainText(paragraphs) };
}

export function describe({ meaning, expected, required, absent }: Field): string[] {
  const fallback = absent?.(emptyMap(FILE_START));
  const byDefault = fallback?.ok ? ` The default is ${JSON.stringify(fallback.value)}.` : '';
  const takes = `${required ? 'It is required, and' : 'It'} takes ${expected}.${byDefault}`;
  return meaning.description === undefined ? [takes] : [meaning.description, takes];
}

/** Never Markdown: a description may come from the workspace's config, and must not become a link or an image. */
export function plainText(paragraphs: readonly string[]): MarkupContent {
  const lines = paragraphs.join('\n\n').split(/\r?\n/);
  return { kind: MarkupKind.PlainText, value: lines.map(printable).join('\n') };
}

function fieldAt({ readings }: Analysis, text: string, offset: number): Field | undefined {
  const format = readings[0]?.source.format;
  if (isData(format)) {
    const cursor = dataCursorAt(text, offset, format);
    return cursor?.isKey ? fieldsIn(slotsAt(readings, cursor)).get(cursor.word.text) : undefined;
  }
  const cursor = cursorAt(text, wordEnd(text, offset));
  if (!cursor?.mayBeKey) return undefined;
  return fieldsIn(slotsAt(readings, cursor)).get(cursor.typed.replace(/^["']/, ''));
}

/** A finding with no text of its own, such as a missing key, covers its line. */
function covers({ start, end }: Range, { line, character }: Position): boolean {
  if (start.line === end.line && start.character === end.character) return line === start.line;
  const isBefore = line < start.line || (line === start.line && character < start.character);
  const isAfter = line > end.line || (line === end.line && character > end.character);
  return !isBefore && !isAfter;
}
