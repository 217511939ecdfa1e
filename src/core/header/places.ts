import type { Span } from '../diagnostics/fault.js';
import type { ScalarNode } from './tree.js';

const BLANK = /\s/;

/**
 * Gives a function that maps a span of a scalar's value to its span in the file. Line folding and indentation change
 * only whitespace, so the other characters match one to one. With an escape they do not, and it gives the whole scalar.
 */
export function placesIn(text: string, node: ScalarNode): (inValue: Span) => Span {
  const typed = text.slice(node.start, node.end);
  const opener = node.plain ? '' : (/^["']|^.*/.exec(typed)?.[0] ?? '');
  const inside = typed.slice(opener.length, /^["']/.test(opener) ? -1 : undefined);
  if (inside.replace(/\s/g, '') !== node.text.replace(/\s/g, '')) return () => node;

  const offsets: number[] = [];
  for (let index = 0, at = 0; index < node.text.length; index++) {
    while (BLANK.test(inside.charAt(at))) at++;
    offsets.push(node.start + opener.length + at);
    if (!BLANK.test(node.text.charAt(index))) at++;
  }
  return ({ start, end }) => ({
    start: offsets[start] ?? node.start,
    end: Math.min((offsets[end - 1] ?? node.end) + 1, node.end),
  });
}
