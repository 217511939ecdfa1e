// All the rules of an ignore file are matched at once, a byte at a time. Rules that begin alike share
// their nodes, so those that a name does not resemble cost nothing, and nothing is ever tried twice.
import { FOLDERS, type IgnoreRule, pieceAt, STAR } from './ignore-syntax.js';

/** Stands for the rules that begin with the same pieces, the last of which is `key`. */
interface Node {
  readonly key: string;
  /** Each rule, and where its next piece starts. The first visit moves them on into the fields below. */
  readonly pending: { readonly rule: IgnoreRule; at: number }[];
  readonly children: Map<string, Node>;
  readonly classes: { readonly bytes: bigint; readonly child: Node }[];
  /** The rules that have no more pieces. */
  readonly complete: IgnoreRule[];
}

/** How far the rules have matched a path. */
export type Progress = ReadonlySet<Node>;

/** Is told of the work that is done, and may throw to end it. */
export type Meter = (steps: number) => void;

/** A node is kept for the whole run, so its price bounds memory too. */
const STEPS_PER_NODE = 50;

export function begin(rules: readonly IgnoreRule[], meter: Meter): Progress {
  const pending = rules.map((rule) => ({ rule, at: 0 }));
  return visit(new Set([newNode('', pending)]), meter);
}

/** The progress inside the folder `name`. */
export function descend(progress: Progress, name: string, meter: Meter): Progress {
  const skipping = [...progress].filter(({ key }) => key === FOLDERS);
  return visit(new Set([...advance(progress, `${name}/`, meter), ...skipping]), meter);
}

/** The last rule that matches the entry `name`. */
export function decidingRule(
  progress: Progress,
  name: string,
  isFolder: boolean,
  meter: Meter,
): IgnoreRule | undefined {
  let last: IgnoreRule | undefined;
  for (const { complete } of advance(progress, name, meter)) {
    meter(complete.length);
    const rule = complete.findLast(({ foldersOnly }) => isFolder || !foldersOnly);
    if (rule && rule.line > (last?.line ?? -1)) last = rule;
  }
  return last;
}

function advance(progress: Progress, text: string, meter: Meter): Progress {
  let current = progress;
  for (const byte of text) {
    if (current.size === 0) break;
    const next = new Set<Node>();
    for (const node of current) {
      meter(1 + node.classes.length);
      const literal = node.children.get(byte);
      if (literal) next.add(literal);
      // No wildcard matches a slash.
      if (byte === '/') continue;
      if (node.key === STAR) next.add(node);
      for (const { bytes, child } of node.classes)
        if ((bytes >> BigInt(byte.charCodeAt(0))) & 1n) next.add(child);
    }
    current = visit(next, meter);
  }
  return current;
}

/** Adds each star, and each run of folders, that comes next: it has matched as soon as it is reached. */
function visit(nodes: Set<Node>, meter: Meter): Progress {
  for (const node of nodes) {
    if (node.pending.length > 0) grow(node, meter);
    for (const key of [STAR, FOLDERS]) {
      const child = node.children.get(key);
      if (child) nodes.add(child);
    }
  }
  return nodes;
}

function grow({ pending, children, classes, complete }: Node, meter: Meter): void {
  for (const cursor of pending.splice(0)) {
    if (cursor.at === cursor.rule.pattern.length) complete.push(cursor.rule);
    const piece = pieceAt(cursor.rule.pattern, cursor.at);
    if (!piece) continue;
    cursor.at = piece.end;
    if (children.get(piece.key)?.pending.push(cursor)) continue;
    meter(STEPS_PER_NODE);
    const child = newNode(piece.key, [cursor]);
    children.set(piece.key, child);
    if (piece.bytes !== undefined) classes.push({ bytes: piece.bytes, child });
  }
}

function newNode(key: string, pending: Node['pending']): Node {
  return { key, pending, children: new Map(), classes: [], complete: [] };
}
