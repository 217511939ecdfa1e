// What each host does with a header that we refuse. Hosts repair different mistakes, so it depends on the kind of mistake.
// test/hosts/topics/broken-headers.mjs holds each host's lists against the real program.
import type { Outcome } from '../core/diagnostics/fault.js';
import type { Source } from '../core/source.js';

const PLAIN_VALUE = /^[a-z_]+: +[^\s"'[{|>*&!@%`#]/.source;

/** Each tests one top-level entry that does not parse, and the first that matches names its mistake. */
const IN_ENTRY = [
  // description: Use when: asked
  ['colon', new RegExp(`${PLAIN_VALUE}(?=.*: ).*$`)],
  // description: Use when asked:
  ['colonAtEnd', new RegExp(`${PLAIN_VALUE}.*:$`)],
  // The value has several lines, and the first has the colon, or only a later one has.
  ['colonOverLines', new RegExp(`${PLAIN_VALUE}(?=.*: ).*(?:\r?\n)+  \\S`)],
  ['colonBelow', new RegExp(`${PLAIN_VALUE}[^:\n]*\n(?:\r?\n| [^:\n]*\n)* [^:\n]*:\\s`)],
  // argument-hint: [from] [to]
  ['hint', /^argument-hint: +\[[^\]\n:"']*\] *[^\s#:][^\n:"']*$/],
  // description: `code` and more
  ['symbolFirst', /^[a-z_]+: +[`@][^\n:]*$/],
  // description: "Quoted" and more
  ['quote', /^[\w-]+: +["'].*$/],
  // *: deny
  ['starAsKey', /^[\w-]+:(?= *\r?\n).*\n +\*:/s],
  ['tab', /^[\w-]+:(?:\r?\n\t[\w-]+: [^\r\n:]*)+$/],
  // A line of a description, such as <example>, that is not indented.
  ['strayLine', /^[<\w][^\n:]*$/],
] as const;

/** `late` is a blank line above the header, and `spaced` a space after its opening dashes. */
const IN_HEADER = ['duplicate', 'unclosed', 'late', 'spaced'] as const;

export type Mistake = (typeof IN_ENTRY)[number][0] | (typeof IN_HEADER)[number];

/** What a run of the program showed for each kind of mistake. Of a kind that is in no list, nothing is said. */
export interface BrokenHeaders {
  readonly program: string;
  readonly loads?: readonly Mistake[];
  readonly losesKeys?: readonly Mistake[];
  readonly drops?: readonly Mistake[];
  /** If the header matches this, the program drops a file that would otherwise lose its keys. */
  readonly dropsInstead?: RegExp;
}

export function allBut(...others: readonly Mistake[]): Mistake[] {
  return [...IN_ENTRY.map(([kind]) => kind), ...IN_HEADER].filter((kind) => !others.includes(kind));
}

/** A host repairs a header by quoting its values. That can spoil braces, a block, a comment, or brackets with CRLF. */
const SPOILED_BY_REPAIR = /^[\w-]+: +(?! )(?:[{|>&*]|\[.*[:\r]|.* #)/m;

const AS_MEANT = 'it loads as meant';

/** Whether each of a host's programs is known to repair this header. */
export function isReadAsMeant(source: Source, programs: readonly BrokenHeaders[]): boolean {
  const outcomes = outcomesOfBrokenHeader(source, programs);
  return (
    programs.length > 0 && outcomes.filter(({ happens }) => happens === AS_MEANT).length === programs.length
  );
}

export function outcomesOfBrokenHeader(source: Source, programs: readonly BrokenHeaders[] = []): Outcome[] {
  const mistakes = programs.length > 0 ? mistakesIn(source) : [];
  const header = source.text.slice(source.header?.start ?? 0, source.header?.end ?? 0);
  const isIn =
    (kinds: readonly Mistake[] = []) =>
    (mistake: Mistake | undefined): boolean =>
      mistake !== undefined && kinds.includes(mistake);

  return programs.flatMap(({ program: host, loads, losesKeys, drops, dropsInstead }) => {
    const isLost = mistakes.some(isIn(losesKeys));
    if (mistakes.some(isIn(drops)) || (isLost && dropsInstead?.test(header)))
      return [{ host, happens: 'the file is dropped' }];
    if (isLost)
      return [{ host, happens: 'the file loads without its keys, and so without its restrictions' }];
    const isRepaired = mistakes.every(isIn(loads)) && !SPOILED_BY_REPAIR.test(header);
    return isRepaired ? [{ host, happens: AS_MEANT }] : [];
  });
}

/** Gives `undefined` for a mistake of no known kind. */
function mistakesIn({ text, header, fault, brokenEntries = [] }: Source): (Mistake | undefined)[] {
  if (!fault) {
    if (/^\uFEFF?(\r?\n)+---\r?\n/.test(text)) return ['late'];
    return [/^--- +\r?\n/.test(text) ? 'spaced' : undefined];
  }
  if (!header) return [fault.code === 'unterminated' ? 'unclosed' : undefined];

  const mistakes: (Mistake | undefined)[] = brokenEntries
    .map(({ start, end }) => text.slice(start, end).trimEnd())
    .map((entry) => IN_ENTRY.find(([, pattern]) => pattern.test(entry))?.[0]);
  const keys = text.slice(header.start, header.end).match(/^[\w-]+(?=:\s)/gm) ?? [];
  if (fault.code === 'duplicate-key' || new Set(keys).size < keys.length) mistakes.push('duplicate');
  return mistakes.length > 0 ? mistakes : [undefined];
}
