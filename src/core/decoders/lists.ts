import { outsideParentheses, parseGlobList, parseList, parseWords } from '../../../grammar/list.js';
import { type Result, succeed } from '../diagnostics/fault.js';
import type { Node } from '../header/tree.js';
import { all, type Decoder, decoder, invalidType, invalidValue, run, shapeOf, withMeaning } from './core.js';
import { nonEmptyString } from './scalars.js';
import type { Notation, Shape } from './shape.js';

const EXPECTED = 'a list of strings, or one string of items';
const RECORD_HINT = 'This item is a map, but the list takes only strings. Write each item as its name alone.';
const FORMS: readonly Shape[] = [{ kind: 'list', item: shapeOf(nonEmptyString) }, shapeOf(nonEmptyString)];

interface Syntax {
  readonly notation?: Notation;
  readonly split: (text: string) => string[] | undefined;
  readonly brackets: string;
  /** Splits an item of a YAML list, which is otherwise taken whole. */
  readonly splitItem?: (text: string) => string[];
}

const ITEMS: Syntax = { notation: 'items', split: parseList, brackets: 'parentheses' };
const WORDS: Syntax = {
  split: parseWords,
  brackets: 'parentheses',
  splitItem: (text) => parseWords(text)?.filter((word) => word !== '') ?? [text],
};
const GLOBS: Syntax = { notation: 'globs', split: parseGlobList, brackets: 'braces' };

/** `vet` may refuse items, given the node that they were read from. */
function list(
  { notation, split, brackets, splitItem }: Syntax,
  vet: (items: readonly string[], node: Node) => Result<readonly string[]> = succeed,
): Decoder<readonly string[]> {
  return decoder(EXPECTED, { kind: 'union', members: FORMS, notation }, (node) => {
    if (node.kind === 'list') {
      const items = all(
        node.items.map((child) => {
          if (isRecord(child)) return invalidType(child, 'a non-empty string', RECORD_HINT);
          const item = run(nonEmptyString, child);
          return item.ok ? vet(splitItem?.(item.value) ?? [item.value], child) : item;
        }),
      );
      return items.ok ? succeed(([] as string[]).concat(...items.value)) : items;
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

/** Tells a map that the author meant from text that YAML took for one, such as `Bash(echo a: b)`. */
function isRecord(node: Node): boolean {
  return node.kind === 'map' && node.pairs.every(({ key }) => /^[\w-]+$/.test(key));
}

/** A sequence of non-empty strings, or one string split at commas, else whitespace, outside parentheses. */
export const stringList: Decoder<readonly string[]> = withMeaning(list(ITEMS), { listNotation: true });

/** A sequence of non-empty strings, or one string split at commas outside braces. */
export const globList: Decoder<readonly string[]> = list(GLOBS);

/** A `stringList` that refuses an item which can name no tool, and so would deny nothing. */
export const denyList: Decoder<readonly string[]> = list(ITEMS, refuseNoTool);

/** A sequence or one string, split at commas and whitespace alike outside parentheses, inside an item too. */
export const wordList: Decoder<readonly string[]> = list(WORDS);

/** A `wordList` that refuses an item which can name no tool. */
export const wordDenyList: Decoder<readonly string[]> = list(WORDS, refuseNoTool);

function refuseNoTool(items: readonly string[], node: Node): Result<readonly string[]> {
  return items.every(namesOneTool)
    ? succeed(items)
    : invalidValue(
        node,
        'one tool in each item',
        'An item with a leading dash, or a blank, comma or bracket outside balanced parentheses, denies nothing.',
      );
}

function namesOneTool(item: string): boolean {
  const outside = outsideParentheses(item);
  return outside !== undefined && !/^-|[\s,[\]]/.test(outside);
}
