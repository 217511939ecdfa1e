// The items of the fields that name tools, and where each is typed.
import { parseToolRule } from '../../../grammar/tool-rule.js';
import type { ToolTable } from '../decoders/meaning.js';
import type { Decoded } from '../decoders/sections.js';
import type { Problem, Span } from '../diagnostics/fault.js';
import { placesIn } from '../header/places.js';
import type { Node, ScalarNode } from '../header/tree.js';

export interface ToolList {
  /** A dotted path. */
  readonly key: string;
  readonly node: Node;
  readonly tools: ToolTable;
  readonly denies: boolean;
  /** It pre-approves its tools, and takes no other tool away. */
  readonly grants: boolean;
  readonly items: readonly Item[];
}

export interface Item {
  readonly text: string;
  /** It is `Tool` or `Tool(specifier)`. Otherwise `tool` is all of its text. */
  readonly isRule: boolean;
  readonly tool: string;
  /** Absent if the rule is for the whole tool, as `Tool()` and `Tool(*)` are. */
  readonly specifier: string | undefined;
}

export interface Objection extends Problem {
  /** The tool to suggest in place of the item's. */
  readonly meant?: string | undefined;
}

type Placed<T> = T & Pick<Problem, 'at' | 'field' | 'suggestion'>;

/** A cache, because several rules go over the same lists. */
const known = new WeakMap<Decoded, readonly ToolList[]>();

export function toolListsOf(decoded: Decoded): readonly ToolList[] {
  const cached = known.get(decoded);
  if (cached) return cached;
  const lists: ToolList[] = [];
  for (const { prefix, node: map, fields, values } of decoded.sections) {
    for (const { key, value: node } of map.pairs) {
      const { tools, authority } = fields.get(key)?.meaning ?? {};
      const value = tools && values[key];
      if (!tools || !Array.isArray(value)) continue;
      const items = value.map((text) => toItem(String(text)));
      const [denies, grants] = [authority?.kind === 'deny-list', authority?.kind === 'grant'];
      lists.push({ key: prefix + key, node, tools, denies, grants, items });
    }
  }
  known.set(decoded, lists);
  return lists;
}

export function toItem(text: string): Item {
  // Most items are one word.
  if (/^\w+$/.test(text)) return { text, isRule: true, tool: text, specifier: undefined };
  const rule = parseToolRule(text.replace(/^([^(]+)\(\*?\)$/, '$1'));
  return { text, isRule: rule !== undefined, tool: rule?.tool ?? text, specifier: rule?.specifier };
}

/** Gives a problem for each item to which `judge` objects. Positions are worked out only if there is one. */
export function judgeItems<T extends object>(
  decoded: Decoded,
  judge: (item: Item, list: ToolList) => (T & Pick<Objection, 'meant'>) | undefined,
): Placed<T>[] {
  const { text } = decoded;
  const problems: Placed<T>[] = [];
  for (const list of toolListsOf(decoded)) {
    let places: readonly Span[] | undefined;
    list.items.forEach((item, index) => {
      const objection = judge(item, list);
      if (!objection) return;
      places ??= placesOfItems(text, list);
      const { meant } = objection;
      const at = places[index] ?? list.node;
      const isTypedThere = text.startsWith(item.tool, at.start);
      const name = { start: at.start, end: at.start + item.tool.length };
      const suggestion = meant !== undefined && isTypedThere ? respelling(name, meant) : undefined;
      problems.push({ at, field: list.key, ...objection, suggestion });
    });
  }
  return problems;
}

export function respelling({ start, end }: Span, meant: string): Problem['suggestion'] {
  return { title: `Write ${meant}`, edits: [{ start, end, text: meant }] };
}

export function scalarsOf(node: Node): ScalarNode[] {
  return (node.kind === 'list' ? node.items : [node]).filter((each) => each.kind === 'scalar');
}

/** The items are pieces of the scalars, in order, with only separators between them. */
export function placesOfItems(text: string, { node, items }: ToolList): Span[] {
  const places: Span[] = [];
  for (const scalar of scalarsOf(node)) {
    const place = placesIn(text, scalar);
    let end = 0;
    for (let item = items[places.length]; item; item = items[places.length]) {
      const start = scalar.text.indexOf(item.text, end);
      if (start === -1) break;
      end = start + item.text.length;
      places.push(place({ start, end }));
    }
  }
  return places;
}
