// Reads a whole YAML file with the header's parser. That parser refuses anchors and aliases, which workflows may use.
// So each one that it points at is masked with text of the same length, and resolved in the tree afterwards.
import { type Decoder, decoder, run, shapeOf } from '../core/decoders/core.js';
import { type Fault, fail, type Result, type Span, succeed } from '../core/diagnostics/fault.js';
import { parseHeader } from '../core/header/parse.js';
import type { Node } from '../core/header/tree.js';

/** Each one costs another parse of the file. */
const MAX_MARKS = 200;

/** Comments, blank lines and the `---` that may open a document. */
const DOCUMENT_START = /^(?:[ \t]*(?:#.*)?\n)*---(?=\s)/;

/** An anchor (`&name`) or an alias (`*name`). */
interface Mark extends Span {
  readonly text: string;
}

/** Decodes the document that runs from `from` to the end of `text`. */
export function decodeYaml<T>(reader: Decoder<T>, text: string, from = 0): Result<T> {
  const start = from + (DOCUMENT_START.exec(text.slice(from))?.[0].length ?? 0);
  const marks: Mark[] = [];
  let masked = text;
  while (marks.length <= MAX_MARKS) {
    const parsed = parseHeader(masked, { start, end: text.length }, new Set());
    if (parsed.ok) {
      const root = resolveAliases(parsed.value, marks, text);
      return root.ok ? run(reader, root.value) : root;
    }
    const mark = markAt(parsed.faults[0], masked);
    if (!mark) return parsed;
    marks.push(mark);
    const mask = (mark.text.startsWith('&') ? ' ' : 'x').repeat(mark.text.length);
    masked = masked.slice(0, mark.start) + mask + masked.slice(mark.end);
  }
  return fail({ code: 'limit-exceeded', expected: `at most ${MAX_MARKS} anchors and aliases` });
}

/** What `inner` gives, with the offset at which the value starts. */
export function located<T extends object>(inner: Decoder<T>): Decoder<T & { readonly offset: number }> {
  return decoder('a map', shapeOf(inner), (node) => {
    const result = run(inner, node);
    return result.ok ? succeed({ ...result.value, offset: node.start }) : result;
  });
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function markAt({ code, at }: Fault, text: string): Mark | undefined {
  if (!at || (code !== 'unsupported-yaml' && code !== 'alias-or-merge-forbidden')) return undefined;
  const token = text.slice(at.start, at.end);
  return /^[&*]\S+$/.test(token) ? { ...at, text: token } : undefined;
}

function resolveAliases(root: Node, marks: readonly Mark[], text: string): Result<Node> {
  const pending = marks.toSorted((a, b) => a.start - b.start);
  const anchored = new Map<string, Node>();
  let misplaced: Mark | undefined;

  /** The walk is in source order, so a mark belongs to the first node that starts at or after it. */
  function takeMark({ start }: Span): Mark | undefined {
    return pending[0] && pending[0].start <= start ? pending.shift() : undefined;
  }

  function resolve(node: Node): Node {
    const mark = takeMark(node);
    if (!mark) return resolveChildren(node);
    const name = mark.text.slice(1);
    if (mark.text.startsWith('*')) {
      if (node.kind !== 'scalar' || node.end !== mark.end || !anchored.has(name)) misplaced ??= mark;
      return anchored.get(name) ?? node;
    }
    const isOnFirstKey =
      node.kind === 'map' && !node.flow && !text.slice(mark.end, node.start).includes('\n');
    if (isOnFirstKey) misplaced ??= mark;
    const resolved = resolveChildren(node);
    anchored.set(name, resolved);
    return resolved;
  }

  function resolveChildren(node: Node): Node {
    if (node.kind === 'scalar') return node;
    if (node.kind === 'list') return { ...node, items: node.items.map(resolve) };
    const pairs = node.pairs.map((pair) => {
      misplaced ??= takeMark(pair.keyAt);
      return { ...pair, value: resolve(pair.value) };
    });
    return { ...node, pairs };
  }

  const resolved = resolve(root);
  const expected = 'anchors and aliases only on values, and each anchor before its aliases';
  return misplaced ? fail({ code: 'unsupported-yaml', at: misplaced, expected }) : succeed(resolved);
}
