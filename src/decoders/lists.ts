import { outsideParentheses, parseGlobList, parseList } from '../../grammar/list.js';
import { type Result, succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import { all, type Decoder, decoder, invalidType, invalidValue, marked, run } from './core.js';
import { nonEmptyString } from './scalars.js';

const EXPECTED = 'a list of strings, or one string of items';

interface Notation {
  readonly split: (text: string) => string[] | undefined;
  readonly brackets: string;
}

const ITEMS: Notation = { split: parseList, brackets: 'parentheses' };
const GLOBS: Notation = { split: parseGlobList, brackets: 'braces' };

/** `vet` may refuse items, given the node that they were read from. */
function list(
  { split, brackets }: Notation,
  vet: (items: readonly string[], node: Node) => Result<readonly string[]> = succeed,
): Decoder<readonly string[]> {
  return decoder(EXPECTED, (node) => {
    if (node.kind === 'list') {
      const items = all(
        node.items.map((child) => {
          const item = run(nonEmptyString, child);
          return item.ok ? vet([item.value], child) : item;
        }),
      );
      return items.ok ? succeed(items.value.flat()) : items;
    }
    if (node.kind !== 'scalar' || typeof node.value !== 'string') return invalidType(node, EXPECTED);

    const items = split(node.value);
    if (!items) return invalidValue(node, `balanced ${brackets}`, 'Balance them, or write one item a line.');
    if (items.length === 0 || items.includes('')) {
      return invalidValue(node, 'no empty item', 'Remove any stray comma. Write an empty list as [].');
    }
    return vet(items, node);
  });
}

/** A sequence of non-empty strings, or one string split at commas, else whitespace, outside parentheses. */
export const stringList: Decoder<readonly string[]> = marked(list(ITEMS), { listNotation: true });

/** A sequence of non-empty strings, or one string split at commas outside braces. */
export const globList: Decoder<readonly string[]> = list(GLOBS);

/** A `stringList` that refuses an item which, being no tool's name, would deny nothing. */
export const denyList: Decoder<readonly string[]> = list(ITEMS, (items, node) =>
  items.every(namesOneTool)
    ? succeed(items)
    : invalidValue(
        node,
        'one tool in each item',
        'An item with a leading dash, or a blank, comma or bracket outside balanced parentheses, denies nothing.',
      ),
);

function namesOneTool(item: string): boolean {
  const outside = outsideParentheses(item);
  return outside !== undefined && !/^-|[\s,[\]]/.test(outside);
}
