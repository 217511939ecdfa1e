import type { Fault } from '../diagnostics/fault.js';
import { lineStart, nextLineStart } from '../diagnostics/text.js';
import { findUnindentedExamples } from './examples.js';

type Hint = readonly [pattern: RegExp, advice: string];

const QUOTE_IT = 'Put the whole value in quotes.';

const CLOSER_HINTS: readonly Hint[] = [
  [/^---[^\S\r\n]+$/m, 'The closing --- has trailing blanks, so it does not close the header. Remove them.'],
  [/^-{4,}[ \t]*$/m, 'A line with too many dashes does not close the header. Use exactly three.'],
  [/^\.\.\.[ \t]*$/m, 'Three dots do not close the header. Use three dashes.'],
];

const INDENT_HINTS: readonly Hint[] = [
  [/^ *\t/, 'A line is indented with a tab. Use spaces.'],
  [/^ *[\u00A0\u2007\u202F\u3000]/, 'A line is indented with a no-break or wide space. Use plain spaces.'],
];

const LINE_HINTS: readonly Hint[] = [
  ...INDENT_HINTS,
  [/^\s*[\w-]+(\uFF1A|:[\u00A0\u3000])/, 'A key needs a plain colon and a plain space. Write "key: value".'],
  [/^\s*[\w-]+:[^\s/]/, 'The colon has no space after it. Write "key: value".'],
  [/^\s*\*[^\s*]*:\s/, 'A key that starts with * is read as an alias. Put the key in quotes.'],
  [/^\s*{[{%]/, 'This is {{ template }} text. Render the template first.'],
];

const VALUE_HINTS: readonly Hint[] = [
  [/^{[{%]/, 'YAML reads {{ template }} text as a map. Render the template, or put the value in quotes.'],
  [/^\[/, 'A value that starts with [ is read as a list. If it is text, put the whole value in quotes.'],
  [/^{/, 'A value that starts with { is read as a map. If it is text, put the whole value in quotes.'],
  [/^\*/, `A value that starts with * is read as an alias. ${QUOTE_IT}`],
  [/^[&!]/, `A value that starts with & or ! is read as an anchor or a tag. ${QUOTE_IT}`],
  [/^[-?][ \t]/, `A value that starts with - or ? and a space is read as a list or a key. ${QUOTE_IT}`],
  [/^[@%`,]/, `An unquoted value cannot start with @, %, a backtick or a comma. ${QUOTE_IT}`],
  [
    /^[|>][-+\d]*[ \t]*[^-+\d\s#]/,
    `A value that starts with | or > is read as a block of lines. ${QUOTE_IT}`,
  ],
  [
    /^("([^"\\]|\\.)*"|'([^']|'')*'(?!'))[ \t]*[^\s#]/,
    'The value starts with a quoted phrase, so YAML ends it there. Quote the whole value and escape the inner quotes.',
  ],
  [
    /^"([^"\\]|\\.)*?\\([^0abtnvfre "/\\N_LPxuU\r\n]|[xuU][^\da-fA-F])/,
    'In double quotes a backslash starts an escape. Double it, or use single quotes.',
  ],
  [/^[^"'|>].*?:(\s|$)/s, `A colon and a space (": ") in an unquoted value start a new key. ${QUOTE_IT}`],
];

const UNINDENTED = 'This line has no key. If it continues the value above, indent it.';

const EXAMPLES =
  'The <example> blocks of this value are not indented. Write | after its key, and the whole value below, indented by two spaces.';

const ENTRY_PREFIX = /^[ \t]*(- +)?[^\s:[{][^:\n]*:[ \t]+|^[ \t]*- +/;

/** Names a line in `text` that was probably meant to close the header. */
export function closerHint(text: string): string | undefined {
  return firstMatch(CLOSER_HINTS, text);
}

/** Names a character at the start of `line` that looks like indentation, but is not indentation in YAML. */
export function indentHint(line: string): string | undefined {
  return firstMatch(INDENT_HINTS, line);
}

/** Adds the likely cause to a structural fault. `offset` is where `yaml` starts in the file. */
export function withHint(fault: Fault, yaml: string, offset: number): Fault {
  const index = (fault.at?.start ?? offset) - offset;
  const isInExamples =
    (fault.code === 'yaml-syntax' || fault.code === 'duplicate-key') &&
    findUnindentedExamples(yaml).some(({ key, start, end }) => start + key.length < index && index <= end);
  const hint =
    closerHint(yaml.slice(0, nextLineStart(yaml, index))) ??
    (isInExamples ? EXAMPLES : (fault.hint ?? causeAt(yaml, index)));
  return { ...fault, hint };
}

function causeAt(yaml: string, index: number): string | undefined {
  const start = lineStart(yaml, index);
  const line = yaml.slice(start, nextLineStart(yaml, index));
  // An unclosed bracket is noticed only after the line on which it opens.
  const above = (): string | undefined => valueHint(yaml.slice(entryStartBefore(yaml, start)));

  const lineHint = firstMatch(LINE_HINTS, line);
  if (lineHint) return lineHint;
  if (ENTRY_PREFIX.test(line)) return index === start ? above() : (valueHint(yaml.slice(start)) ?? above());
  return start > 0 && /^[^\s#%?[\]{}-]/.test(line) && !/:\s*$/.test(line) ? UNINDENTED : above();
}

/** `rest` starts with an entry, whose value runs on over the lines that are indented further. */
function valueHint(rest: string): string | undefined {
  const prefix = ENTRY_PREFIX.exec(rest)?.[0];
  if (prefix === undefined) return undefined;
  const nextEntry = new RegExp(`\\n {0,${prefix.search(/[^ ]/)}}\\S`);
  return firstMatch(VALUE_HINTS, rest.slice(prefix.length).split(nextEntry, 1).join(''));
}

function entryStartBefore(yaml: string, offset: number): number {
  return [...yaml.slice(0, offset).matchAll(/^[^\s#]/gm)].at(-1)?.index ?? 0;
}

function firstMatch(hints: readonly Hint[], text: string): string | undefined {
  return hints.find(([pattern]) => pattern.test(text))?.[1];
}
