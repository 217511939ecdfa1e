import type { Node, ScalarNode } from '../core/header/tree.js';
import type { Reading } from '../hosts/reader.js';

/** A scalar of the header, and what it became in the metadata. */
export interface KeptScalar {
  readonly field: string;
  readonly node: ScalarNode;
  readonly value: unknown;
}

export function keptScalars({ source, fields, values, failedKeys }: Reading): KeptScalar[] {
  if (source.format !== 'frontmatter') return [];
  const kept: KeptScalar[] = [];
  const visit = (field: string, node: Node, value: unknown): void => {
    if (node.kind === 'scalar') return void kept.push({ field, node, value });
    if (typeof value !== 'object' || value === null) return;
    const children = node.kind === 'map' ? node.pairs : node.items.map((item, key) => ({ key, value: item }));
    for (const { key, value: child } of children) {
      if (Object.hasOwn(value, key)) visit(field, child, Reflect.get(value, key));
    }
  };
  for (const { key, value } of source.root.pairs) {
    if (fields.has(key) && !failedKeys.includes(key)) visit(key, value, values[key]);
  }
  return kept;
}

/** A `#` with no blank after it is more likely text, as in `issue #12`, than the start of a comment. */
export function isCutByComment(text: string, valueEnd: number): boolean {
  const hash = /[ \t]*#\S/y;
  hash.lastIndex = valueEnd;
  return hash.test(text);
}
