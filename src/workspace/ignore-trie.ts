// All the rules of an ignore file are matched at once, a byte at a time. Rules that begin alike share
// their nodes, so those that a name does not resemble cost nothing, and nothing is ever tried twice.
import { FOLDERS, holds, type IgnoreRule, type Piece, SLASH, STAR } from './ignore-syntax.js';

/** Stands for the rules whose first `depth` pieces are the same, and have matched. */
interface Node {
  readonly piece: Piece | undefined;
  readonly depth: number;
  readonly rules: readonly IgnoreRule[];
  /** Built at the first visit. */
  children?: readonly Node[];
}

/** How far the rules have matched a path. */
export type Progress = ReadonlySet<Node>;

/** Is told of the work that is done, and may throw to end it. */
export type Meter = (steps: number) => void;

export function begin(rules: readonly IgnoreRule[]): Progress {
  return withEmptyMatches(new Set([{ piece: undefined, depth: 0, rules }]));
}

/** The progress inside the folder `name`. */
export function descend(progress: Progress, name: Uint8Array, meter: Meter): Progress {
  const inside = new Set(advance(progress, [...name, SLASH], meter));
  for (const node of progress) if (node.piece === FOLDERS) inside.add(node);
  return withEmptyMatches(inside);
}

/** The last rule that matches the entry `name`. */
export function decidingRule(
  progress: Progress,
  name: Uint8Array,
  isFolder: boolean,
  meter: Meter,
): IgnoreRule | undefined {
  let last: IgnoreRule | undefined;
  for (const { rules, depth } of advance(progress, name, meter)) {
    meter(rules.length);
    for (const rule of rules) {
      const matches = rule.pieces.length === depth && (isFolder || !rule.foldersOnly);
      if (matches && rule.line > (last?.line ?? -1)) last = rule;
    }
  }
  return last;
}

function advance(progress: Progress, bytes: Iterable<number>, meter: Meter): Progress {
  let current = progress;
  for (const byte of bytes) {
    if (current.size === 0) break;
    const next = new Set<Node>();
    for (const node of current) {
      if (node.piece === STAR && byte !== SLASH) next.add(node);
      const children = childrenOf(node);
      meter(1 + children.length);
      for (const child of children) {
        const { piece } = child;
        if (piece !== undefined && piece !== STAR && piece !== FOLDERS && holds(piece, byte)) next.add(child);
      }
    }
    current = withEmptyMatches(next);
  }
  return current;
}

/** A star, or any number of folders, has matched as soon as it is reached. */
function withEmptyMatches(nodes: Set<Node>): Progress {
  for (const node of nodes) {
    for (const child of childrenOf(node))
      if (child.piece === STAR || child.piece === FOLDERS) nodes.add(child);
  }
  return nodes;
}

function childrenOf(node: Node): readonly Node[] {
  if (node.children) return node.children;
  const groups = new Map<Piece, IgnoreRule[]>();
  for (const rule of node.rules) {
    const piece = rule.pieces[node.depth];
    if (piece !== undefined && !groups.get(piece)?.push(rule)) groups.set(piece, [rule]);
  }
  node.children = [...groups].map(([piece, rules]) => ({ piece, depth: node.depth + 1, rules }));
  return node.children;
}
