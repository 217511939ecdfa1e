// A change is worded once, and printed in two ways: with the file's values, or in our own words alone.
import { detached } from '../core/diagnostics/text.js';
import { cut, inWords, plural } from '../core/diagnostics/wording.js';
import { inFull } from './values.js';

export type Sentence = readonly (string | Quotation)[];

/** Text from a file. */
export interface Quotation {
  readonly values: readonly string[];
  /** How many more there are. */
  readonly more?: number;
  /** Our own words around the values. */
  readonly before?: string;
  readonly after?: string;
  /** What stands in place of all that, where no text of a file may. */
  readonly instead: string;
}

/** Makes a text safe for the place where it is printed. */
export type Escape = (text: string) => string;

const MAX_QUOTED_ITEMS = 12;

export function say(
  words: TemplateStringsArray,
  ...parts: readonly (string | Quotation | Sentence)[]
): Sentence {
  return words.flatMap((word, index) => [word, parts[index] ?? ''].flat());
}

export function inOwnWords(sentence: Sentence): string {
  return sentence.map((part) => (typeof part === 'string' ? part : part.instead)).join('');
}

export function withValues(sentence: Sentence, quote: Escape, prose: Escape = (words) => words): string {
  const print = ({ values, more = 0, before = '', after = '' }: Quotation): string =>
    prose(before) + inWords([...values.map(quote), ...(more > 0 ? [`${more} more`] : [])]) + prose(after);
  return sentence.map((part) => (typeof part === 'string' ? prose(part) : print(part))).join('');
}

/** One value. A boolean, or a word of the vocabulary, is ours to print anywhere. */
export function quoted(value: unknown, instead: string, vocabulary: readonly string[] = []): Quotation {
  const text = asText(value);
  const own = typeof value === 'boolean' ? text : vocabulary.find((word) => word === value);
  return { values: [text], instead: own ?? instead };
}

/** As in ` (was haiku)`, or nothing if there was no value. */
export function was(value: unknown, vocabulary?: readonly string[]): Quotation | string {
  if (value === undefined) return '';
  const { values, instead } = quoted(value, '', vocabulary);
  return { values, before: ' (was ', after: ')', instead: instead && ` (was ${instead})` };
}

/**
 * Several values. Of a long list it keeps the shortest, since a short rule is mostly a wide one. In our own words
 * it reads like `Bash, Read(…) and 2 more`, or `2 tools` if it has no word of ours.
 */
export function listed(
  items: readonly string[],
  noun: string,
  vocabulary: readonly string[] = [],
): Quotation {
  const shortest = new Set(items.toSorted((a, b) => a.length - b.length).slice(0, MAX_QUOTED_ITEMS));
  const values = [...new Set(items)].filter((item) => shortest.has(item)).map(asText);
  const own = items.flatMap((item) => {
    const [name] = item.split('(', 1);
    const word = vocabulary.find((each) => each === name);
    return word === undefined ? [] : [word === item ? word : `${word}(…)`];
  });
  const rest = items.length - own.length;
  const words = [
    ...new Set(own),
    ...(rest === 0 ? [] : [own.length > 0 ? `${rest} more` : plural(rest, noun)]),
  ];
  return { values, more: new Set(items).size - values.length, instead: inWords(words) };
}

/** It is cut short and copied, so that a report keeps no file in memory. */
export function asText(value: unknown): string {
  return detached(cut(inFull(value)));
}

/** As in `Server notes`, or `instead` where its name may not be printed. */
export function entry(noun: string, name: string | undefined, instead: string): Quotation {
  return { values: [asText(name ?? '')], before: `${noun} `, instead };
}
