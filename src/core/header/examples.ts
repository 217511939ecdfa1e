// A common way to break a header: a value that goes on in `<example>` blocks, with no indentation.
import type { Span } from '../diagnostics/fault.js';

/** From the start of the key to the end of the last closing tag. */
export interface ExampleEntry extends Span {
  readonly key: string;
}

/** Outside an example, this starts the next entry. A label such as "Examples:" does not. */
const KEY = /^([a-z][\w-]*):(?=\s|$)/;
const TAG = /<(\/?)example\b/gi;
const ENDS_IN_CLOSING_TAG = /<\/[\w-]+>$/;

export function findUnindentedExamples(yaml: string): ExampleEntry[] {
  const found = new Map<number, ExampleEntry>();
  let entry: { key: string; start: number; hasExample: boolean; isUnindented: boolean } | undefined;
  let depth = 0;
  for (const { 0: line, index } of yaml.matchAll(/[^\r\n]+/g)) {
    const key = depth === 0 ? KEY.exec(line)?.[1] : undefined;
    if (key !== undefined) entry = { key, start: index, hasExample: false, isUnindented: false };
    if (!entry) continue;

    if (key === undefined && /^[^\s#-]/.test(line)) entry.isUnindented = true;
    for (const [, slash] of line.matchAll(TAG)) {
      depth = slash ? Math.max(depth - 1, 0) : depth + 1;
      entry.hasExample = true;
    }
    const typed = line.trimEnd();
    if (depth === 0 && entry.hasExample && entry.isUnindented && ENDS_IN_CLOSING_TAG.test(typed))
      found.set(entry.start, { key: entry.key, start: entry.start, end: index + typed.length });
  }
  // If an example is never closed, we cannot tell where its value ends.
  if (entry && depth > 0) found.delete(entry.start);
  return [...found.values()];
}
