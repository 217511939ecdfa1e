import { findPair, type MapNode } from '../header/tree.js';
import { decodeFields, type FieldTable } from './struct.js';

/** A map whose keys were decoded one by one: the top of a file, or a part of it such as `permissions`. */
export interface Section {
  /** What stands before its keys in a dotted path, such as `permissions.`. */
  readonly prefix: string;
  readonly node: MapNode;
  readonly fields: FieldTable;
  /** The keys that decoded, even if others did not. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly failedKeys: readonly string[];
}

/** A file's text with its sections, the top one first. */
export interface Decoded {
  readonly text: string;
  readonly sections: readonly Section[];
}

/** The section itself, and those inside it. */
export function sectionsOf(section: Section): Section[] {
  const sections = [section];
  for (const [key, { shape, meaning }] of section.fields) {
    if (meaning.holds !== 'section' || shape.kind !== 'struct') continue;
    const node = findPair(section.node, key)?.value;
    if (node?.kind !== 'map') continue;
    const { fields } = shape;
    const prefix = `${section.prefix}${key}.`;
    sections.push(...sectionsOf({ prefix, node, fields, ...decodeFields(fields, node, false) }));
  }
  return sections;
}
