// Judges a changed file that carries authority, and is no definition.
import { type Change, itemsChanged } from '../authority/change.js';
import { isMap, isSame, isSameInOrder } from '../authority/values.js';
import { cut } from '../authority/words.js';
import { json } from '../core/decoders/collections.js';
import type { Result } from '../core/diagnostics/fault.js';
import { decodeJson } from '../core/json.js';
import { type Concern, type Detail, notJudged, toDetail } from './concerns.js';

/** Why a file's change is for review. */
export interface Watch {
  readonly reason: string;
  readonly risk: number;
  /** How to tell a change that is harmless. Without it, none is. */
  readonly reading?:
    | { readonly format: 'attributes' }
    | { readonly format: 'json'; readonly descriptive: readonly string[]; readonly isOrdered?: boolean };
}

type Side = Result<Buffer> | undefined;

/** Any other attribute may be a macro for one that rewrites files. */
const HARMLESS_ATTRIBUTE =
  /^[-!]?(text|eol|crlf|binary|diff|merge|whitespace|delta|encoding|lockable|export-ignore|conflict-marker-size|(linguist|gitlab)-[\w-]+)(=.*)?$/;

/** `read` gives the file on each side, where it exists. */
export function judgeWatched(
  source: string,
  watches: readonly Watch[],
  read: () => readonly [before: Side, after: Side],
  vocabulary: readonly string[],
): Concern[] {
  for (const { reason, risk, reading } of watches) {
    const change = reading ? changeIn(reading, ...read()) : { effect: 'changes' as const };
    if (change === 'none') continue;
    return change === 'unreadable'
      ? notJudged(source, `${reason} It cannot be parsed.`, risk, toDetail({ effect: 'changes' }))
      : notJudged(source, reason, risk, detailOf(change, vocabulary));
  }
  return [];
}

/** Without values, the items are counted, and those keys above them that are ours are named. */
function detailOf(change: Change, vocabulary: readonly string[]): Detail {
  const { added = [], removed = [] } = change;
  const keys = new Set([...added, ...removed].map((item) => item.split(': ', 1)[0]));
  const ours = [...new Set(vocabulary)].filter((key) => keys.has(key));
  const detail = toDetail(change);
  const where = `${ours.length < keys.size ? 'some ' : ''}in ${ours.join(', ')}`;
  return ours.length === 0 ? detail : { ...detail, ownWords: `${detail.ownWords}, ${where}` };
}

function changeIn(
  reading: NonNullable<Watch['reading']>,
  before: Side,
  after: Side,
): Change | 'none' | 'unreadable' {
  if (reading.format === 'attributes') {
    if (before?.ok === false || after?.ok === false) return 'unreadable';
    const [old, now] = [rewritingLines(before?.value), rewritingLines(after?.value)];
    return isSame(old, now) ? 'none' : { effect: 'changes', ...itemsChanged(old, now) };
  }
  const [old, now] = [before, after].map((side) => side && decodeJson('', side, json, 'invalid-manifest'));
  if (old?.ok === false || now?.ok === false) return 'unreadable';
  const paths = reading.descriptive.map((path) => path.split('.'));
  const [was, is] = [old, now].map((side) => (side?.ok ? without(paths, side.value) : undefined));
  if ((reading.isOrdered ? isSameInOrder : isSame)(was, is)) return 'none';
  return { effect: 'changes', ...itemsChanged(settingsIn(was), settingsIn(is)) };
}

function rewritingLines(content: Buffer | undefined): string[] {
  const lines = (content?.toString() ?? '').split('\n').map((line) =>
    line
      .replace(/^\uFEFF/, '')
      .split(/[ \t\r]+/)
      .filter(Boolean),
  );
  return lines
    .filter(([pattern = '#', ...attributes]) => !pattern.startsWith('#') && !isHarmless(pattern, attributes))
    .map((words) => words.join(' '));
}

function isHarmless(pattern: string, attributes: readonly string[]): boolean {
  return !pattern.includes('[attr]') && attributes.every((attribute) => HARMLESS_ATTRIBUTE.test(attribute));
}

/** A map that held nothing but such paths goes with them. */
function without(paths: readonly (readonly string[])[], value: unknown): unknown {
  const below = (key: string): string[][] =>
    paths.flatMap(([first, ...rest]) => (first === key ? [rest] : []));
  if (paths.length === 0) return value;
  if (Array.isArray(value)) return value.map((item) => without(below('*'), item));
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => {
      const inner = below(key);
      if (inner.some((rest) => rest.length === 0)) return [];
      const kept = without(inner, child);
      return inner.length > 0 && isSame(kept, {}) ? [] : [[key, kept]];
    }),
  );
}

/** Each value on a line, as in `permissions: allow: Bash`. */
function settingsIn(value: unknown): string[] {
  const settings: string[] = [];
  const waiting: [string, unknown][] = value === undefined ? [] : [['', value]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [keys, each] = next;
    if (typeof each !== 'object' || each === null) settings.push(cut(keys + String(each)));
    else {
      for (const [key, child] of Object.entries(each).reverse())
        waiting.push([Array.isArray(each) ? keys : cut(`${keys}${key}: `), child]);
    }
  }
  return settings;
}
