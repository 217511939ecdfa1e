import { type CompletionItem, CompletionItemKind, type Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Meaning } from '../core/decoders/meaning.js';
import type { Literal } from '../core/decoders/shape.js';
import { printable } from '../core/diagnostics/format.js';
import { plainOrQuoted } from '../write/emit.js';
import { type Cursor, cursorAt, wordEnd } from './cursor.js';
import { rangeOf } from './findings.js';
import { describe, plainText } from './hover.js';
import type { Review } from './project.js';
import { fieldsIn, type Slot, slotsAt } from './slots.js';

export function complete({ roles }: Review, document: TextDocument, position: Position): CompletionItem[] {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const cursor = cursorAt(text, offset);
  const slots = cursor ? slotsAt(roles, cursor.path) : [];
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
    ...[...new Set(keys.length > 0 ? [] : slots.flatMap(valuesOf))].map((value) =>
      item(value, CompletionItemKind.Value),
    ),
  ];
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
