import { type Fault, fail, type Result, type Span, succeed } from '../diagnostics/fault.js';
import { detached } from '../diagnostics/text.js';
import { MAX_DEPTH, tooDeep } from './limits.js';
import { findColonFault } from './misreadings.js';
import type { KnownKeys, ListNode, MapNode, Node, Pair, ScalarNode } from './tree.js';
import { Scalar, YAMLMap, YAMLSeq, type Node as YamlNode } from './yaml/patched.js';

/**
 * Copies yaml's AST into the private tree, and refuses merge keys, duplicate keys, deep nesting and stray colons.
 * An alias becomes null: `scan` has already refused it.
 */
export function toTree(root: YamlNode | null, text: string, knownKeys: KnownKeys): Result<Node> {
  let first: Fault | undefined;

  /** `field` is the top-level key that the node lies under. */
  function copy(node: YamlNode, depth: number, field: string | undefined): Node {
    const at = spanOf(node);
    if (node instanceof Scalar) return copyScalar(node, at, text);
    if (depth > MAX_DEPTH) first ??= tooDeep(at);
    if (node instanceof YAMLMap) return copyMap(node, at, depth, field);
    return node instanceof YAMLSeq ? copyList(node, at, depth, field) : nullAt(at.start);
  }

  function copyList(node: YAMLSeq, at: Span, depth: number, field: string | undefined): ListNode {
    // The composer wraps each pair in a list in a map, so every item is a node.
    const items = [...node].map((item) => ('key' in item ? nullAt(at.start) : copy(item, depth + 1, field)));
    const { start, end } = collectionSpan(node, at, items.at(-1));
    const flowText = node.flow ? detached(text.slice(start, end)) : undefined;
    return { kind: 'list', start, end, items, flowText };
  }

  function copyMap(node: YAMLMap, at: Span, depth: number, parentField: string | undefined): MapNode {
    const seen = new Set<string>();
    const pairs: Pair[] = [];
    for (const { key: keyNode, value } of node.pairs()) {
      const key = keyNode instanceof Scalar ? (keyNode.source ?? '') : '';
      const keyAt = spanOf(keyNode);
      const field = depth === 1 ? key : parentField;
      if (!node.flow) first ??= findColonFault(keyAt, at.start, text);
      if (key === '<<') first ??= mergeKey(keyAt);
      if (seen.has(key))
        first ??= duplicateKey(keyAt, field !== undefined && knownKeys.has(field) ? field : undefined);
      seen.add(key);
      // `{a}` has no value node at all.
      pairs.push({ key, keyAt, value: value ? copy(value, depth + 1, field) : nullAt(keyAt.end) });
    }
    const { start, end } = collectionSpan(node, at, pairs.at(-1)?.value);
    return { kind: 'map', start, end, pairs, flow: node.flow === true };
  }

  const tree = root ? copy(root, 1, undefined) : nullAt(0);
  return first ? fail(first) : succeed(tree);
}

export function duplicateKey(at: Span, field?: string): Fault {
  const hint = 'This key stands earlier in the same map. Keep one of the two.';
  return { code: 'duplicate-key', at, field, expected: 'each key only once', hint };
}

function mergeKey(at: Span): Fault {
  const hint = 'Write the merged keys out in full.';
  return { code: 'alias-or-merge-forbidden', at, expected: 'a key other than the merge key (<<)', hint };
}

function copyScalar({ value, source = '', type }: Scalar, { start, end }: Span, text: string): ScalarNode {
  const isBlock = type === 'BLOCK_FOLDED' || type === 'BLOCK_LITERAL';
  if (start === end) return { ...nullAt(start), isCommentedOut: /^[ \t]*#[^\s#]/.test(text.slice(start)) };
  const own = detached(source);
  return {
    kind: 'scalar',
    start,
    end: isBlock ? start + text.slice(start, end).replace(/\r?\n$/, '').length : end,
    value: typeof value === 'number' || typeof value === 'boolean' || value === null ? value : own,
    text: own,
    plain: type === 'PLAIN',
  };
}

function nullAt(offset: number): ScalarNode {
  return { kind: 'scalar', start: offset, end: offset, value: null, text: '', plain: true };
}

/** Only a node that was built by hand has no range. */
function spanOf({ range }: YamlNode): Span {
  return { start: range?.[0] ?? 0, end: range?.[1] ?? 0 };
}

/** yaml's range of a block collection runs on over the comments that follow it. */
function collectionSpan({ flow }: YAMLSeq | YAMLMap, at: Span, last: Node | undefined): Span {
  return flow || !last ? at : { start: at.start, end: last.end };
}
