import { type CompletionItem, CompletionItemKind, type Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Meaning } from '../core/decoders/meaning.js';
import type { Literal } from '../core/decoders/shape.js';
import { printable } from '../core/diagnostics/format.js';
import type { Format } from '../core/source.js';
import type { Reading } from '../hosts/reader.js';
import type { Name } from '../hosts/rule.js';
import { plainOrQuoted } from '../write/emit.js';
import { type Cursor, cursorAt, type Place, wordEnd } from './cursor.js';
import { dataCursorAt, isData } from './data-cursor.js';
import { rangeOf } from './findings.js';
import { describe, plainText } from './hover.js';
import type { Analysis } from './project.js';
import { fieldsIn, type Slot, slotsAt } from './slots.js';

export function complete(analysis: Analysis, document: TextDocument, position: Position): CompletionItem[] {
  const offset = document.offsetAt(position);
  const format = analysis.readings[0]?.source.format;
  return isData(format)
    ? completeInData(analysis, document, offset, format)
    : completeInHeader(analysis, document, offset);
}

function completeInHeader(analysis: Analysis, document: TextDocument, offset: number): CompletionItem[] {
  const text = document.getText();
  const cursor = cursorAt(text, offset);
  const slots = cursor ? slotsAt(analysis.readings, cursor) : [];
  const word = cursor && wordBeingTyped(cursor, slots);
  if (!cursor || word === undefined) return [];

  const [start, end] = [offset - word.length, wordEnd(text, offset)];
  const isInsideValue = word !== cursor.typed;
  const blank = /[:-]/.test(text.charAt(start - 1)) ? ' ' : '';
  const item = (value: Literal, kind: CompletionItemKind, suffix = ''): CompletionItem => {
    const written = typeof value === 'string' && !isInsideValue ? plainOrQuoted(value) : String(value);
    return {
      label: printable(String(value)),
      kind,
      textEdit: { range: rangeOf({ start, end }, document), newText: blank + printable(written) + suffix },
    };
  };

  const colon = isInsideValue || text[end] === ':' ? '' : ': ';
  const keys = cursor.mayBeKey ? keysIn(slots) : [];
  // Where keys may stand, a value would be one line below its key, as nobody writes it.
  if (keys.length === 0)
    return valuesIn(slots, analysis).map((value) => item(value, CompletionItemKind.Value));
  return missing(keys, cursor).map(({ key, about }) => ({
    ...item(key, CompletionItemKind.Property, colon),
    ...about,
  }));
}

function completeInData(
  analysis: Analysis,
  document: TextDocument,
  offset: number,
  format: Format,
): CompletionItem[] {
  const cursor = dataCursorAt(document.getText(), offset, format);
  if (!cursor) return [];
  const slots = slotsAt(analysis.readings, cursor);
  const item = (value: Literal, kind: CompletionItemKind): CompletionItem => {
    const isBareKey = format === 'toml' && cursor.isKey && /^[\w-]+$/.test(String(value));
    const newText = printable(isBareKey ? String(value) : JSON.stringify(value));
    const textEdit = { range: rangeOf(cursor.word, document), newText };
    return { label: printable(String(value)), filterText: newText, kind, textEdit };
  };
  if (cursor.isKey)
    return missing(keysIn(slots), cursor).map(({ key, about }) => ({
      ...item(key, CompletionItemKind.Property),
      ...about,
    }));
  return valuesIn(slots, analysis)
    .filter((value) => value !== null || format !== 'toml')
    .map((value) => item(value, CompletionItemKind.Value));
}

interface Key {
  readonly key: string;
  readonly about: Pick<CompletionItem, 'documentation'>;
}

function keysIn(slots: readonly Slot[]): Key[] {
  const fields = fieldsIn(slots);
  const mapKeys = slots.flatMap(({ shape, meaning }) => (shape.kind === 'record' ? namesIn(meaning) : []));
  return Array.from(new Set([...fields.keys(), ...mapKeys]), (key) => {
    const field = fields.get(key);
    return { key, about: field ? { documentation: plainText(describe(field)) } : {} };
  });
}

function missing(keys: readonly Key[], { path, neighbours }: Place): Key[] {
  return keys.filter(({ key }) => !neighbours.get(path.length)?.has(key));
}

function valuesIn(slots: readonly Slot[], analysis: Analysis): Literal[] {
  return [...new Set(slots.flatMap((slot) => [...valuesOf(slot), ...definedNames(slot, analysis)]))];
}

/** The agents or skills that the value may name, as the hosts that load this file find them. */
function definedNames({ meaning: { refersTo } }: Slot, { names, readings }: Analysis): string[] {
  const plugin = readings[0]?.role.home?.plugin;
  const refers = ({ sections }: Reading): boolean =>
    sections.some(({ fields }) => [...fields.values()].some(({ meaning }) => meaning.refersTo === refersTo));
  const hosts = refersTo ? readings.filter(refers).flatMap(({ role }) => role.host ?? []) : [];
  const defined = names.filter(
    ({ kind, referredBy, role }) =>
      kind === refersTo && !referredBy && hosts.some((host) => host === role.host),
  );
  const isOwn = ({ role }: Name): boolean => role.home?.plugin === plugin;
  const nearestFirst = [...defined.filter(isOwn), ...defined.filter((name) => !isOwn(name))];
  const builtIn = refersTo === 'agent' ? hosts.flatMap(({ builtInAgents = [] }) => builtInAgents) : [];
  return [...nearestFirst.map(({ text }) => text), ...builtIn];
}

/** The whole value, or its last word if it lists tools. A tool's pattern in parentheses is free text. */
function wordBeingTyped({ typed }: Cursor, slots: readonly Slot[]): string | undefined {
  const unquoted = typed.replace(/^["']/, '');
  if (!slots.some(({ meaning }) => meaning.tools)) return /[\s"']/.test(unquoted) ? undefined : unquoted;
  const word = unquoted.split(/[\s,]/).at(-1) ?? '';
  return unquoted.lastIndexOf('(') > unquoted.lastIndexOf(')') || /[)"'|>]/.test(word) ? undefined : word;
}

function valuesOf({ shape, meaning }: Slot): readonly Literal[] {
  if (shape.kind === 'literal') return shape.values;
  if (shape.kind === 'null') return [null];
  if (shape.kind === 'boolean') return [true, false];
  return shape.kind === 'string' ? namesIn(meaning) : [];
}

function namesIn({ suggestions = [], tools }: Meaning): string[] {
  return [...suggestions, ...(tools?.names ?? [])];
}
