import { isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { type Fault, fail, type Result, type Span, succeed } from '../diagnostics/fault.js';
import { MAX_DEPTH, tooDeep } from './limits.js';
import { findColonFault, findQuoteFault } from './misreadings.js';
import type { ListNode, MapNode, Node, OwnedKeys, Pair, ScalarNode } from './tree.js';

/**
 * Copies yaml's AST into the private tree, and refuses merge keys, duplicate keys, deep nesting and misreadings.
 * An alias becomes null: `scan` has already refused it.
 */
export function toTree(root: ParsedNode | null, text: string, owned: OwnedKeys): Result<Node> {
  let first: Fault | undefined;

  /** `field` is the owned top-level key that the node lies under. */
  function copy(node: ParsedNode, depth: number, field: string | undefined): Node {
    if (isScalar(node)) {
      first ??= findQuoteFault(node, text);
      return copyScalar(node, text);
    }
    if (depth > MAX_DEPTH) first ??= tooDeep(spanOf(node));
    if (isMap(node)) return copyMap(node, depth, field);
    return isSeq(node) ? copyList(node, depth, field) : nullAt(node.range[0]);
  }

  function copyList(node: YAMLSeq.Parsed, depth: number, field: string | undefined): ListNode {
    const items = node.items.map((item) => copy(item, depth + 1, field));
    const { start, end } = collectionSpan(node, items.at(-1));
    return { kind: 'list', start, end, items, flowText: node.flow ? text.slice(start, end) : undefined };
  }

  function copyMap(node: YAMLMap.Parsed, depth: number, parentField: string | undefined): MapNode {
    const seen = new Set<string>();
    const pairs = node.items.map(({ key: keyNode, value }): Pair => {
      const key = isScalar(keyNode) ? keyNode.source : '';
      const keyAt = spanOf(keyNode);
      const field = depth === 1 && owned.has(key) ? key : parentField;
      if (isScalar(keyNode)) first ??= findQuoteFault(keyNode, text);
      if (!node.flow) first ??= findColonFault(keyAt, node.range[0], text);
      if (key === '<<') first ??= mergeKey(keyAt);
      if (seen.has(key)) first ??= duplicateKey(keyAt, field);
      seen.add(key);
      // `{a}` has no value node at all.
      return { key, keyAt, value: value ? copy(value, depth + 1, field) : nullAt(keyAt.end) };
    });
    const { start, end } = collectionSpan(node, pairs.at(-1)?.value);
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

function copyScalar(node: Scalar.Parsed, text: string): ScalarNode {
  const { value, source, type } = node;
  const [start, rangeEnd] = node.range;
  const isBlock = type === 'BLOCK_FOLDED' || type === 'BLOCK_LITERAL';
  return {
    kind: 'scalar',
    start,
    end: isBlock ? start + text.slice(start, rangeEnd).replace(/\r?\n$/, '').length : rangeEnd,
    value:
      typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? value : null,
    text: source,
    plain: type === 'PLAIN',
  };
}

function nullAt(offset: number): ScalarNode {
  return { kind: 'scalar', start: offset, end: offset, value: null, text: '', plain: true };
}

function spanOf({ range }: ParsedNode): Span {
  return { start: range[0], end: range[1] };
}

/** yaml's range of a block collection runs on over the comments that follow it. */
function collectionSpan(node: YAMLSeq.Parsed | YAMLMap.Parsed, last: Node | undefined): Span {
  return { start: node.range[0], end: node.flow || !last ? node.range[1] : last.end };
}
