import { parseEnvelope } from '../../../grammar/envelope.js';
import type { Field, FieldTable } from '../../core/decoders/struct.js';
import { faultsOf, type TextEdit } from '../../core/diagnostics/fault.js';
import { findForbiddenCharacter } from '../../core/header/characters.js';
import { parseHeader } from '../../core/header/parse.js';
import { yamlSafe } from '../../core/header/quote.js';
import type { Node } from '../../core/header/tree.js';
import { holdsAuthority, startsWithKeyMeant } from '../../core/near-miss/keys-in-text.js';
import type { Unfixed } from '../../hosts/rule.js';
import { isCutByComment } from '../scalars.js';

/** A top-level entry whose value starts on the key's line, with the indented lines below it. */
const ENTRY = /(?<=^|\n)(([\w-]+):[ \t]+)([^ \t\r\n][^\r\n]*(?:\r?\n[ \t\r\n]*[ \t][^ \t\r\n][^\r\n]*)*)/g;

/** Values that were meant as YAML, or whose end is in doubt. */
const NOT_PLAIN_TEXT: readonly RegExp[] = [
  /^-\s/, // a list
  /^[|>][-+\d]*[ \t]*(#|\r?\n|$)/, // a block of lines
  /^("([^"\\]|\\.)*"?|'([^']|'')*'?)$/s, // one quoted string, closed or not
  /^(\[[^\]]*|{[^}]*)$/, // a bracket that is never closed
  /^!!/, // a standard tag
  /\n[^:\n]+: *["']?(allow|ask|deny|true|false)["']?[ \t\r]*(\n|$)/, // a permission or a switch that has lost its parent
  /^#|\s#(\s|$)|\n[ \t]*#/, // a comment
];

/** Puts quotes around each free-text value that is refused for want of them. */
export function quoteFreeText({ text, fields }: Unfixed): TextEdit[] {
  const envelope = parseEnvelope(text);
  if (envelope.kind !== 'present') return [];
  const header = text.slice(envelope.headerStart, envelope.headerEnd);

  return [...header.matchAll(ENTRY)].flatMap(
    ({ 0: entry, 1: prefix = '', 2: key = '', 3: value = '', index }) => {
      const field = fields.get(key);
      if (!field?.meaning.freeText || holdsAuthority(value, fields)) return [];
      const offset = envelope.headerStart + index;
      const quoting = (start: number, end: number, typed: string): TextEdit[] => [
        { start: offset + start, end: offset + end, text: yamlSafe(typed) },
      ];

      const alone = parseHeader(entry, { start: 0, end: entry.length }, fields);
      if (!alone.ok)
        return isPlainText(value, header, fields) ? quoting(prefix.length, entry.length, fold(value)) : [];
      const node = alone.value.pairs[0]?.value;
      return node && isMistyped(entry, node, field)
        ? quoting(node.start, node.end, entry.slice(node.start, node.end))
        : [];
    },
  );
}

/** True of text that is valid YAML of another type: `4071`, `true`, `[draft]`. */
function isMistyped(entry: string, node: Node, field: Field): boolean {
  if (node.kind === 'scalar' && node.value === null) return false;
  const isClear = !entry.slice(0, node.end).includes('\n') && !isCutByComment(entry, node.end);
  return isClear && faultsOf(field.run(node)).some(({ code }) => code === 'invalid-type');
}

function isPlainText(value: string, header: string, fields: FieldTable): boolean {
  const alias = /^\*(\S+)\s*$/.exec(value)?.[1];
  return !(
    NOT_PLAIN_TEXT.some((pattern) => pattern.test(value.trimEnd())) ||
    (alias !== undefined && header.includes(`&${alias}`)) ||
    findForbiddenCharacter(value, 0) ||
    value
      .split('\n')
      .slice(1)
      .some((line) => startsWithKeyMeant(line, fields))
  );
}

/** As YAML folds an unquoted value: a line break is a space, and each blank line is a line break. */
function fold(value: string): string {
  return value
    .split(/\r?\n/)
    .map((line) => line.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, ''))
    .join('\n')
    .replace(/\n(\n*)/g, (_, blankLines: string) => blankLines || ' ');
}
