// The ways to write a scalar, from chapters 7, 8 and 10 of YAML 1.2. The parent stands at column 0.
import type { Scalar } from './node.js';
import type { Choose } from './style.js';

export interface Context {
  readonly inBrackets: boolean;
  readonly isKey: boolean;
}

const NEEDS_ESCAPE = /[\0-\x08\v-\x1F\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\uFDD0\uFDD1\uD800-\uDFFF]/u;
const BLANK_BESIDE_BREAK = /[ \t]\n|\n[ \t]/;
const NOT_PLAIN = /^$|^[ \t\n,[\]{}#&*!|>'"%@`]|^[-?:]([ \t\n]|$)|:([ \t\n]|$)|[ \t\n](#|$)|^(---|\.\.\.)/;
const NOT_A_STRING = [
  /^(~|null|Null|NULL|true|True|TRUE|false|False|FALSE)$/,
  /^(0o[0-7]+|0x[\da-fA-F]+|[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$/,
  /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/,
];
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1B"\\\x85\u2028\u2029'].map((character, index) => [
    character,
    `\\${'0abtnvfre"\\NLP'[index]}`,
  ]),
);

/** A plain or quoted scalar. */
export function flowScalar(value: Scalar, context: Context, choose: Choose): string {
  if (value === null) return choose(['null', '~', 'Null', 'NULL']);
  if (typeof value === 'boolean')
    return choose(value ? ['true', 'True', 'TRUE'] : ['false', 'False', 'FALSE']);
  if (typeof value === 'number') return choose(spellings(value));

  const wrap = (text: string) => (context.isKey ? text : folded(text, choose([' ', '  ', '     ']), choose));
  return choose([
    ...(canBePlain(value, context) ? [() => wrap(value)] : []),
    () => doubleQuoted(value, context, choose),
    ...(canBeUnescaped(value, context) ? [() => `'${wrap(value.replaceAll("'", "''"))}'`] : []),
  ])();
}

export function canBeBlockScalar(text: string): boolean {
  return /[^\n]/.test(text) && !NEEDS_ESCAPE.test(text) && !/^[ \t]+$/m.test(text);
}

/** A literal (`|`) or folded (`>`) scalar, with whatever may follow it. */
export function blockScalar(text: string, choose: Choose): string {
  const content = text.replace(/\n+$/, '');
  const breaks = text.length - content.length;
  const chomping = breaks === 0 ? '-' : breaks === 1 ? choose(['', '+']) : '+';
  const width = choose([2, 1, 4]);
  const indicator = /^\n* /.test(text) || choose([false, false, true]) ? width : '';
  const header = choose([`${chomping}${indicator}`, `${indicator}${chomping}`]) + choose(['', ' # note']);

  const isFolded = !/^[ \t]/m.test(content) && choose([false, true]);
  const lines = isFolded ? content.replace(/[^\n].*/s, (rest) => folded(rest, '', choose)) : content;
  const blankLines = '\n'.repeat(chomping === '+' ? breaks - 1 : choose([0, 1]));
  return `${isFolded ? '>' : '|'}${header}\n${indent(lines, width)}${blankLines}${choose(['', '\n# note'])}`;
}

export function indent(text: string, width: number): string {
  return text.replace(/(?<=^|\n)(?=[^\n])/g, ' '.repeat(width));
}

function spellings(value: number): string[] {
  if (Number.isNaN(value)) return ['.nan', '.NaN', '.NAN'];
  if (value === Infinity) return ['.inf', '+.Inf', '.INF', '1e999'];
  if (value === -Infinity) return ['-.inf', '-1e999'];
  const general = [String(value), value.toExponential()];
  if (!Number.isSafeInteger(value) || value < 0) return general;
  return [
    ...general,
    `+${value}`,
    `0${value}`,
    `${value}.0`,
    `0x${value.toString(16)}`,
    `0o${value.toString(8)}`,
  ];
}

function canBeUnescaped(text: string, { isKey }: Context): boolean {
  return !NEEDS_ESCAPE.test(text) && !BLANK_BESIDE_BREAK.test(text) && !(isKey && text.includes('\n'));
}

function canBePlain(text: string, context: Context): boolean {
  if (!canBeUnescaped(text, context) || NOT_PLAIN.test(text)) return false;
  if (context.inBrackets && /[,[\]{}]/.test(text)) return false;
  // Keys are read as text, whatever they look like.
  return context.isKey || !NOT_A_STRING.some((pattern) => pattern.test(text));
}

/** A line break reads as a space, so it can replace one, and real breaks need one more. */
function folded(text: string, margin: string, choose: Choose): string {
  return text.replace(/(?<=\S) (?=\S)|\n+/g, (gap) =>
    gap === ' ' ? choose([' ', ' ', `\n${margin}`]) : `${gap}\n${margin}`,
  );
}

function doubleQuoted(text: string, { isKey }: Context, choose: Choose): string {
  const characters = [...text].map((character) => {
    const mustEscape = NEEDS_ESCAPE.test(character) || '"\\\n'.includes(character);
    const written = mustEscape || choose([0, 0, 0, 0, 0, 0, 0, 1]) ? choose(escapes(character)) : character;
    const mayBreakBefore = !isKey && /\S/.test(character);
    return mayBreakBefore && choose([0, 0, 0, 0, 0, 0, 1]) ? `\\\n  ${written}` : written;
  });
  return `"${characters.join('')}"`;
}

function escapes(character: string): string[] {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return [
    SHORT_ESCAPES.get(character),
    hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : undefined,
    hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : undefined,
    `\\U${hex.toUpperCase().padStart(8, '0')}`,
  ].filter((written) => written !== undefined);
}
