import { getLocation } from 'jsonc-parser';
import { type CompletionItem, CompletionItemKind, type Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Meaning } from '../core/decoders/meaning.js';
import type { Literal } from '../core/decoders/shape.js';
import { printable } from '../core/diagnostics/format.js';
import { BUILT_IN_AGENTS } from '../hosts/claude/references.js';
import type { Name } from '../hosts/rule.js';
import { plainOrQuoted } from '../write/emit.js';
import { type Cursor, cursorAt, ITEM, wordEnd } from './cursor.js';
import { rangeOf } from './findings.js';
import { describe, plainText } from './hover.js';
import type { Analysis } from './project.js';
import { fieldsIn, type Slot, slotsAt } from './slots.js';

export function complete(analysis: Analysis, document: TextDocument, position: Position): CompletionItem[] {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  if (analysis.readings[0]?.source.format === 'json') return completeInJson(analysis, document, offset);
  const cursor = cursorAt(text, offset);
  const slots = cursor ? slotsAt(analysis.readings, cursor.path) : [];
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
  const fields = fieldsIn(slots);
  const mapKeys = slots.flatMap(({ shape, meaning }) => (shape.kind === 'record' ? namesIn(meaning) : []));
  const keys = cursor.mayBeKey ? [...new Set([...fields.keys(), ...mapKeys])] : [];
  return [
    ...keys
      .filter((key) => !cursor.siblings.includes(key))
      .map((key) => {
        const field = fields.get(key);
        const documentation = field && { documentation: plainText(describe(field)) };
        return { ...item(key, CompletionItemKind.Property, colon), ...documentation };
      }),
    // Where keys may stand, a value would be one line below its key, as nobody writes it.
    ...[
      ...new Set(
        keys.length > 0 ? [] : slots.flatMap((slot) => [...valuesOf(slot), ...definedNames(slot, analysis)]),
      ),
    ].map((value) => item(value, CompletionItemKind.Value)),
  ];
}

/** The editor has a schema for the rest of such a file, but cannot know the project's names. */
function completeInJson(analysis: Analysis, document: TextDocument, offset: number): CompletionItem[] {
  const { path, isAtPropertyKey, previousNode: value } = getLocation(document.getText(), offset);
  if (isAtPropertyKey) return [];
  const slots = slotsAt(
    analysis.readings,
    path.map((step) => (typeof step === 'number' ? ITEM : step)),
  );
  const span =
    value?.type === 'string'
      ? { start: value.offset, end: value.offset + value.length }
      : { start: offset, end: offset };
  return [...new Set(slots.flatMap((slot) => definedNames(slot, analysis)))].map((name) => {
    const newText = printable(JSON.stringify(name));
    return {
      label: printable(name),
      filterText: newText,
      kind: CompletionItemKind.Value,
      textEdit: { range: rangeOf(span, document), newText },
    };
  });
}

/** The agents or skills that the value may name, as Claude Code finds them from this file. */
function definedNames({ meaning: { refersTo } }: Slot, { names, readings }: Analysis): string[] {
  const plugin = readings[0]?.role.home?.plugin;
  const defined = names.filter(
    ({ kind, referredBy, role }) => kind === refersTo && !referredBy && role.host?.name === 'claude',
  );
  const isOwn = ({ role }: Name): boolean => role.home?.plugin === plugin;
  const nearestFirst = [...defined.filter(isOwn), ...defined.filter((name) => !isOwn(name))];
  return [...nearestFirst.map(({ text }) => text), ...(refersTo === 'agent' ? BUILT_IN_AGENTS : [])];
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
  if (shape.kind === 'boolean') return [true, false];
  return shape.kind === 'string' ? namesIn(meaning) : [];
}

function namesIn({ suggestions = [], tools }: Meaning): string[] {
  return [...suggestions, ...(tools?.names ?? [])];
}
