import type { Node } from '../core/header/tree.js';
import type { Drop } from './checks.js';

/** The parsers of Codex and Copilot CLI refuse a surrogate pair, which is how many JSON writers escape an emoji. */
export const ESCAPED_EMOJI: Drop = {
  when: (root, { text }) =>
    text.includes('\\u') &&
    someBelow(
      root,
      ({ kind, start, end }) =>
        kind === 'scalar' && text[start] === '"' && hasSurrogate(text.slice(start, end)),
    ),
  message: 'An emoji is written as two \\u escapes.',
  hint: 'Type the character itself.',
};

function hasSurrogate(quoted: string): boolean {
  return /\\u[dD][89abAB]/.test(quoted.replaceAll('\\\\', ''));
}

/** Whether the test holds of the node, or of any value inside it. */
export function someBelow(node: Node, holds: (node: Node) => boolean): boolean {
  const children =
    node.kind === 'map' ? node.pairs.map(({ value }) => value) : node.kind === 'list' ? node.items : [];
  return holds(node) || children.some((child) => someBelow(child, holds));
}
