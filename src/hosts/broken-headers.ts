// What each host does with a header that is not valid YAML. Hosts repair different mistakes, so that depends on the kind.
import type { Outcome } from '../core/diagnostics/fault.js';
import type { Source } from '../core/source.js';

const MISTAKES = {
  /** `description: Use when: asked` */
  colon: /^[\w-]+: +[^\s"'[{|>*&!@%`][^\n]*:(?: [^\n]*)?\s*$/,
  /** The same, with indented lines below it. */
  colonOverLines: /^[\w-]+: +[^\s"'[{|>*&!@%`][^\n]*: [^\n]*\n +\S/,
  /** `argument-hint: [a] [b]` */
  brackets: /^[\w-]+: +\[[^\]\n]*\] *[^\s#][^\n]*\s*$/,
  /** An open quote, or text after the closing one. */
  quote: /^[\w-]+: +["']/,
  tab: /^[\w-]+:\s*\n\t/,
} as const;

/** `late` is a blank line above the header, and `spaced` a space after its opening dashes. */
export type Mistake = keyof typeof MISTAKES | 'duplicate' | 'late' | 'spaced' | 'other';

/** The kinds of mistake that a run of the program showed it to survive, and those that it did not. */
export interface BrokenHeaders {
  readonly program: string;
  readonly loads?: readonly Mistake[];
  readonly losesKeys?: readonly Mistake[];
  readonly drops?: readonly Mistake[];
}

export const ANY_BROKEN_YAML: readonly Mistake[] = [
  'colon',
  'colonOverLines',
  'brackets',
  'quote',
  'tab',
  'duplicate',
];

/** It says nothing of a program that was not run on such a mistake. */
export function outcomesOfBrokenHeader(source: Source, programs: readonly BrokenHeaders[] = []): Outcome[] {
  const mistakes = mistakesIn(source);
  return programs.flatMap(({ program: host, loads = [], losesKeys = [], drops = [] }) => {
    if (mistakes.some((each) => drops.includes(each))) return [{ host, happens: 'the file is dropped' }];
    if (mistakes.some((each) => losesKeys.includes(each)))
      return [{ host, happens: 'the file loads without its keys, and so without its restrictions' }];
    return mistakes.every((each) => loads.includes(each)) ? [{ host, happens: 'it loads as meant' }] : [];
  });
}

function mistakesIn({ text, fault, brokenEntries = [] }: Source): Mistake[] {
  if (!fault)
    return [/^\uFEFF?(\r?\n)+---\r?\n/.test(text) ? 'late' : /^--- +\r?\n/.test(text) ? 'spaced' : 'other'];
  if (brokenEntries.length === 0) return [fault.code === 'duplicate-key' ? 'duplicate' : 'other'];
  const kinds = ['colon', 'colonOverLines', 'brackets', 'quote', 'tab'] as const;
  return brokenEntries.map(({ start, end }) => {
    const entry = text.slice(start, Math.min(end, start + 4096));
    return kinds.find((kind) => MISTAKES[kind].test(entry)) ?? 'other';
  });
}
