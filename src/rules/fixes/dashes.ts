import type { Fault, TextEdit } from '../../core/diagnostics/fault.js';
import { parseDocument } from '../../core/header/document.js';
import { blockScalarComment, yamlSafe } from '../../core/header/quote.js';
import { holdsAuthority } from '../../core/near-miss/keys-in-text.js';
import type { Unfixed } from '../../hosts/rule.js';
import { isCutByComment } from '../scalars.js';

/** If the fault is three dashes, rewrites all free text that has them, with one escaped. */
export function escapeDashes({ text, fields }: Unfixed, { at }: Fault): TextEdit[] {
  if (!at || text.slice(at.start, at.end) !== '---') return [];
  const document = parseDocument(text, fields);
  if (!document.ok) return [];

  return document.value.root.pairs.flatMap(({ key, value: node }) => {
    if (node.kind !== 'scalar' || !fields.get(key)?.meaning.freeText) return [];
    const typed = text.slice(node.start, node.end);
    if (!typed.includes('---') || holdsAuthority(node.text, fields)) return [];
    // Quotes would pass off text that a `#` has cut short as whole.
    if (node.plain && isCutByComment(text, node.end)) return [];
    return [{ start: node.start, end: node.end, text: yamlSafe(node.text) + blockScalarComment(typed) }];
  });
}
