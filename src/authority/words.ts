// Says what changed: with the values, or else with counts and the words of our own tables alone.
import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import type { Shape } from '../core/decoders/shape.js';
import { detached } from '../core/diagnostics/text.js';
import { plural } from '../core/diagnostics/wording.js';
import type { Change } from './change.js';
import { isMap } from './values.js';

const MAX_VALUE_LENGTH = 200;
const MAX_KEPT_ITEMS = 100;
/** It ends a list that was cut short. */
const MORE = '…';

/** Makes a value safe for the place where it is printed. */
export type Quote = (value: string) => string;

/** The words that our tables hold for a field. */
export function vocabularyOf(profile: Profile<unknown>, key: string | undefined): string[] {
  const field = key === undefined ? undefined : fieldsOf(profile).get(key);
  if (!field) return [];
  const { tools, suggestions = [] } = field.meaning;
  return [
    ...(tools?.names ?? []),
    ...(tools?.aliases?.keys() ?? []),
    ...suggestions,
    ...literalsOf(field.shape),
  ];
}

/** As in `+Bash, +2 others`. Where it could say nothing, it is empty. */
export function inOwnWords(
  { added = [], removed = [], before, after }: Change,
  vocabulary: readonly string[],
): string {
  const own = (value: unknown): string | undefined => {
    if (typeof value === 'boolean') return String(value);
    if (typeof value !== 'string') return undefined;
    // A rule of a known tool is named by that tool, and by a known action after it.
    const word = value.replace(/[(:].*/s, '');
    const known = vocabulary.find((each) => each === word);
    if (known === undefined) return undefined;
    const action = vocabulary.map((each) => `: ${each}`).find((each) => value.endsWith(each)) ?? '';
    return value === known + action ? known + action : `${known}(…)${action}`;
  };
  const counted = (sign: string, items: readonly unknown[]): string[] => {
    const words = items.map(own);
    const named = [...new Set(words.filter((word) => word !== undefined))];
    const others = items.length - named.length;
    const rest = others === 0 ? [] : [plural(others, named.length > 0 ? 'other' : 'item')];
    return [...named, ...rest].map((word) => sign + word);
  };
  const whole = (value: unknown): string | undefined =>
    Array.isArray(value) ? counted('', value).join(', ') || 'none' : own(value);
  return [...counted('+', added), ...counted('-', removed), ...fromTo(whole(before), whole(after))].join(
    ', ',
  );
}

/** Of a longer list than `maxItems` it keeps the shortest items, since a short rule is mostly a wide one. */
export function withValues(
  { added = [], removed = [], before, after }: Change,
  quote: Quote,
  maxItems = Infinity,
): string {
  const listed = (sign: string, items: readonly unknown[]): string[] => {
    const texts = items.map(asText);
    const shortest = new Set(texts.toSorted((a, b) => a.length - b.length).slice(0, maxItems));
    const said = texts.filter((text) => shortest.has(text));
    const left = texts.length - said.length;
    const count = texts.includes(MORE) ? 'many' : left;
    return [...said.map(quote), ...(left > 0 ? [`${count} more`] : [])].map((words) => sign + words);
  };
  const whole = (value: unknown): string | undefined => {
    if (value === undefined) return undefined;
    return Array.isArray(value) ? listed('', value).join(', ') || 'none' : quote(asText(value));
  };
  return [...listed('+', added), ...listed('-', removed), ...fromTo(whole(before), whole(after))].join(', ');
}

/** The change with its values cut short, in memory of their own, so that a report keeps no file alive. */
export function cutShort({ field, effect, added, removed, before, after }: Change): Change {
  const items = (list: readonly string[]): string[] => [
    ...list.slice(0, MAX_KEPT_ITEMS).map(cut),
    ...(list.length > MAX_KEPT_ITEMS ? [MORE] : []),
  ];
  const whole = (value: unknown): unknown => {
    if (typeof value === 'string') return cut(value);
    const isLong =
      (Array.isArray(value) || isMap(value)) && JSON.stringify(value).length > 5 * MAX_VALUE_LENGTH;
    return isLong ? asText(value) : value;
  };
  return {
    ...(field !== undefined && { field }),
    effect,
    ...(added && { added: items(added) }),
    ...(removed && { removed: items(removed) }),
    ...(before !== undefined && { before: whole(before) }),
    ...(after !== undefined && { after: whole(after) }),
  };
}

export function cut(text: string): string {
  return detached(
    text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH - 1).toWellFormed()}…` : text,
  );
}

function asText(value: unknown): string {
  return cut(typeof value === 'string' ? value : JSON.stringify(value));
}

function fromTo(before: string | undefined, after: string | undefined): string[] {
  if (before === undefined) return after === undefined ? [] : [after];
  return [after === undefined ? `was ${before}` : `${before} → ${after}`];
}

function literalsOf(shape: Shape): string[] {
  if (shape.kind === 'literal') return shape.values.map(String);
  if (shape.kind === 'record') return literalsOf(shape.value);
  return shape.kind === 'union' ? shape.members.flatMap(literalsOf) : [];
}
