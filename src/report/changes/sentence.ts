// A change is worded once, and printed in two ways: with the file's values, or in our own words alone.
import { inFull } from '../../authority/values.js';
import { detached } from '../../core/diagnostics/text.js';
import { cut, inWords, MAX_SHOWN_LENGTH, plural } from '../../core/diagnostics/wording.js';
import { maskCommand } from '../mask/index.js';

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

/** One value, which must already be masked unless it is text. A boolean, or a word of the vocabulary, is ours to print anywhere. */
export function quoted(value: unknown, instead: string, vocabulary: readonly string[] = []): Quotation {
  const text = asText(typeof value === 'string' ? maskCommand(value) : value);
  const own = typeof value === 'boolean' ? text : vocabulary.find((word) => word === value);
  return { values: [text], instead: own ?? instead };
}

/** As in ` (was haiku)`, or nothing if there was no value. */
export function was(value: unknown, vocabulary?: readonly string[]): Quotation | string {
  if (value === undefined) return '';
  const { values, instead } = quoted(value, '', vocabulary);
  return { values, before: ' (was ', after: ')', instead: instead && ` (was ${instead})` };
}

/** Several values. In our own words it reads like `Bash, Read(…) and 2 more`, or `2 tools` if it has no word of ours. */
export function listed(
  items: readonly string[],
  noun: string,
  vocabulary: readonly string[] = [],
): Quotation {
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
  return { ...ofTexts(items.map(maskCommand), noun), instead: inWords(words) };
}

/** Several texts that are already masked. Of a long list it keeps the shortest, since a short rule is mostly a wide one. */
export function ofTexts(texts: readonly string[], noun: string): Quotation {
  const distinct = [...new Set(texts)];
  const shortest = new Set(distinct.toSorted((a, b) => a.length - b.length).slice(0, MAX_QUOTED_ITEMS));
  const values = distinct.filter((text) => shortest.has(text)).map(asText);
  return { values, more: distinct.length - values.length, instead: plural(texts.length, noun) };
}

/** It is cut short and copied, so that a report keeps no file in memory. */
export function asText(value: unknown): string {
  return detached(cut(inFull(value)));
}

/** As in `Server notes`, or `instead` where its name may not be printed. */
export function entry(noun: string, name: string, instead: string): Quotation {
  return { ...quoted(name, instead), before: `${noun} ` };
}

/** A long text that starts like `other` would be cut before they differ, so it is shown from just before that point. */
export function fromDifference<T>(value: T, other: unknown): T | string {
  if (typeof value !== 'string' || typeof other !== 'string') return value;
  let shared = 0;
  while (shared < value.length && value[shared] === other[shared]) shared++;
  const isHidden = shared > MAX_SHOWN_LENGTH / 2 && Math.max(value.length, other.length) > MAX_SHOWN_LENGTH;
  return isHidden ? `…${value.slice(shared - 40).toWellFormed()}` : value;
}
