import { outsideParentheses, parseList } from '../../grammar/list.js';
import type { Field, FieldTable } from '../decoders/struct.js';
import type { Fault } from '../diagnostics/fault.js';
import type { Document } from '../header/document.js';
import type { Node, ScalarNode } from '../header/tree.js';

interface Decoded {
  readonly values: object;
  readonly failedKeys: readonly string[];
}

/** A scalar, and what it became in the metadata. */
type Kept = readonly [node: ScalarNode, value: unknown];

const COMMENT_IN_VALUE: Fault = {
  code: 'comment-in-value',
  expected: 'quotes around a value that holds " #"',
  hint: 'YAML drops everything from the # on. If that is a comment, put a space after the #.',
};

const LOSSY_NUMBER: Fault = {
  code: 'lossy-number',
  expected: 'a number that reads back as it is typed',
  hint: 'YAML reads 3.20 as 3.2, and 010 as 10. Put a version or an ID in quotes; write a count plainly.',
};

const AMBIGUOUS_LIST: Fault = {
  code: 'ambiguous-list',
  expected: 'commas between all of the items, or between none',
  hint: 'In a list with commas, a space does not separate items. Add the missing comma, or write one item a line.',
};

/** Finds values that decode, but probably not to what their author typed. */
export function findMisreadValues({ text, root }: Document, fields: FieldTable, decoded: Decoded): Fault[] {
  const faults: Fault[] = [];
  for (const { key, value: top } of root.pairs) {
    const field = fields.get(key);
    if (!field || decoded.failedKeys.includes(key)) continue;
    if (isAmbiguousList(top, field)) faults.push({ ...AMBIGUOUS_LIST, at: top, field: key });

    for (const [node, value] of keptScalars(top, Reflect.get(decoded.values, key))) {
      if (node.plain && isCutByComment(text, node.end))
        faults.push({ ...COMMENT_IN_VALUE, at: node, field: key });
      if (isLossy(node, value)) faults.push({ ...LOSSY_NUMBER, at: node, field: key });
    }
  }
  return faults;
}

/** A `#` with no blank after it is more likely text, as in `issue #12`, than the start of a comment. */
export function isCutByComment(text: string, valueEnd: number): boolean {
  const hash = /[ \t]*#\S/y;
  hash.lastIndex = valueEnd;
  return hash.test(text);
}

function isLossy(node: ScalarNode, value: unknown): boolean {
  return typeof value === 'number' && typeof node.value === 'number' && String(node.value) !== node.text;
}

function isAmbiguousList(node: Node, { meaning }: Field): boolean {
  if (!meaning.listNotation || node.kind !== 'scalar' || !node.text.includes(',')) return false;
  // Most lists have blanks only beside commas, and need no second parse.
  if (!/[^\s,]\s+[^\s,]/.test(node.text)) return false;
  const hasBlank = (item: string): boolean => /\s/.test(item) && /\s/.test(outsideParentheses(item) ?? '');
  return parseList(node.text)?.some(hasBlank) ?? false;
}

function keptScalars(node: Node, value: unknown): Kept[] {
  if (node.kind === 'scalar') return [[node, value]];
  if (typeof value !== 'object' || value === null) return [];
  const children = node.kind === 'map' ? node.pairs : node.items.map((item, key) => ({ key, value: item }));
  return children.flatMap(({ key, value: child }) =>
    Object.hasOwn(value, key) ? keptScalars(child, Reflect.get(value, key)) : [],
  );
}
