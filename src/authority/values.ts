import { json } from '../core/decoders/collections.js';
import { run } from '../core/decoders/core.js';
import { cut } from '../core/diagnostics/wording.js';
import type { Node } from '../core/header/tree.js';

export function isMap(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function isStrings(value: unknown): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** A custom decoder may give a `Set` or a class's instance, whose content no comparison here could see. */
export function isPlainData(value: unknown): boolean {
  if (Array.isArray(value) || isMap(value)) return Object.values(value).every(isPlainData);
  return value === null || ['string', 'number', 'boolean', 'undefined'].includes(typeof value);
}

/** A node's value, whether or not its field accepts it. */
export function plainValue(node: Node): unknown {
  const value = run(json, node);
  if (value.ok) return value.value;
  // JSON has no infinity, so that is kept as it was typed.
  if (node.kind === 'scalar') return node.text;
  return node.kind === 'list'
    ? node.items.map(plainValue)
    : Object.fromEntries(node.pairs.map(({ key, value: child }) => [key, plainValue(child)]));
}

/** The same text for two values that differ only in the order of their keys. */
export function canonical(value: unknown): string | undefined {
  const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);
  return JSON.stringify(value, (_, each) =>
    isMap(each) ? Object.fromEntries(Object.entries(each).sort(byKey)) : each,
  );
}

/** A key such as `constructor` must not find what every object inherits. */
export function valueAt(record: unknown, key: string): unknown {
  return isMap(record) && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Each value inside `value` by its dotted path. A list of scalars counts as one value. */
export function leavesOf(
  value: unknown,
  path = '',
  leaves = new Map<string, unknown>(),
): Map<string, unknown> {
  const entries = isMap(value) ? Object.entries(value) : Array.isArray(value) ? namedItems(value) : [];
  if (entries.length === 0 && value !== undefined) leaves.set(path, value);
  for (const [key, child] of entries) leavesOf(child, cut(path === '' ? key : `${path}.${key}`), leaves);
  return leaves;
}

/** Maps go by their names where they can, so that one new item does not shift the paths of all that follow. */
function namedItems(list: readonly unknown[]): [string, unknown][] {
  if (!list.some(isMap)) return [];
  const names = list.map((item) => valueAt(item, 'name'));
  const isNamed = isStrings(names) && new Set(names).size === list.length;
  return list.map((item, index) => [String(isNamed ? names[index] : index), item]);
}

/** A string as it is, and any other value as JSON. */
export function inFull(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}
