// Puts a decoder's fault, which says only what was expected, into a sentence.
import type { Fault, Span } from '../core/diagnostics/fault.js';
import type { Node } from '../core/header/tree.js';

/** With the file's `root`, it tells a wrong value from a wrong entry inside that value. */
export function describeRefusal({ code, field, expected, at }: Fault, root?: Node): string {
  if (code === 'missing-field')
    return field === undefined ? `This lacks ${expected}.` : `"${field}" is missing.`;
  if (code === 'unknown-field') return `This map may have ${expected}.`;
  if (field === undefined) return `This must be ${expected}.`;
  return `${root && at && isEntry(root, at, field) ? 'Each entry of ' : ''}"${field}" must be ${expected}.`;
}

/** Whether `at` is an item of a list, or the value of a key that the dotted path `field` does not end in. */
function isEntry(node: Node, at: Span, field: string): boolean {
  if (node.kind === 'scalar') return false;
  const children = node.kind === 'map' ? node.pairs : node.items.map((value) => ({ key: undefined, value }));
  const child = children.find(({ value }) => value.start <= at.start && at.end <= value.end);
  if (!child) return false;
  const isIt = child.value.start === at.start && child.value.end === at.end;
  return isIt ? child.key === undefined || !field.endsWith(child.key) : isEntry(child.value, at, field);
}

/** How to fix a fault in JSON, where the decoder's hints for a wrong type do not apply, since they speak of YAML. */
export function jsonRemedy({ code, at, hint }: Fault, text = ''): string {
  if (code === 'missing-field') return 'Add the key.';
  if (code !== 'invalid-type' && hint !== undefined) return hint;
  const isQuoted = code === 'invalid-type' && at && /^"(true|false|\d+)"$/.test(text.slice(at.start, at.end));
  return isQuoted ? 'Remove the quotes.' : REWRITE_VALUE;
}

export const REWRITE_VALUE = 'Replace the value with one of that kind, or remove it if it is optional.';
