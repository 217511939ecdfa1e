import { MAX_DEPTH } from '../core/header/limits.js';
import { yamlSafe } from '../core/header/quote.js';
import type { FieldValues } from './fields.js';

export type Entry = readonly [key: string, value: unknown];

const PLAIN_WORD = /^[A-Za-z_][\w.-]*$/;
/** Words that YAML 1.1 or 1.2 reads as something other than text. */
const TYPED_WORD = /^(y|n|yes|no|on|off|true|false|null)$/i;

export function entriesOf(fields: unknown): Entry[] {
  if (!isPlainObject(fields)) {
    throw new TypeError('A header holds only strings, numbers, booleans, null, arrays and plain objects');
  }
  return Object.entries(fields).filter(([, value]) => value !== undefined);
}

/** Also true of a value that holds itself. */
export function isTooDeep(value: unknown, depth = 1): boolean {
  if (!isCollection(value)) return false;
  return depth > MAX_DEPTH || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

export function plainOrQuoted(word: string): string {
  return PLAIN_WORD.test(word) && !TYPED_WORD.test(word) && !word.includes('---') ? word : yamlSafe(word);
}

/** A value on one line. */
export function emitInline(value: unknown): string {
  if (typeof value === 'string') return yamlSafe(value);
  if (typeof value === 'number') return emitNumber(value);
  if (typeof value === 'boolean' || value === null) return String(value);
  if (Array.isArray(value)) return `[${Array.from(value, emitInline).join(', ')}]`;
  return `{${entriesOf(value).map(emitInlineEntry).join(', ')}}`;
}

export function emitInlineEntry([key, value]: Entry): string {
  return `${plainOrQuoted(key)}: ${emitInline(value)}`;
}

/** The lines of a list or a map in block style. There are none for a scalar or an empty collection. */
export function emitBlock(value: unknown): string[] {
  if (Array.isArray(value)) return Array.from(value, emitItem).flat();
  return isCollection(value) ? entriesOf(value).flatMap(emitEntry) : [];
}

export function emitEntry(entry: Entry): string[] {
  const [key, value] = entry;
  const block = emitBlock(value);
  return block.length > 0
    ? [`${plainOrQuoted(key)}:`, ...block.map((line) => `  ${line}`)]
    : [emitInlineEntry(entry)];
}

function emitItem(item: unknown): string[] {
  const [first = emitInline(item), ...rest] = emitBlock(item);
  return [`- ${first}`, ...rest.map((line) => `  ${line}`)];
}

function emitNumber(value: number): string {
  if (Number.isNaN(value)) return '.nan';
  if (!Number.isFinite(value)) return value > 0 ? '.inf' : '-.inf';
  if (Object.is(value, -0)) return '-0.0';
  // Without a decimal point, YAML 1.1 reads `1e+21` as text.
  return String(value).replace(/^(-?\d)e/, '$1.0e');
}

function isCollection(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isPlainObject(value: unknown): value is FieldValues {
  return Object.prototype.toString.call(value) === '[object Object]';
}
