// Mistakes that several hosts stumble over. A host's row spreads one, and adds its own readers and evidence.
import { nameOf, parentPath } from '../core/file-tree.js';
import type { Node } from '../core/header/tree.js';
import { restricts } from '../core/near-miss/misspelled.js';
import type { Check, When } from './fact.js';
import { atFile, atKey, someBelow, type Verdict } from './places.js';
import type { Reading } from './reader.js';

export const DROPPED = 'the file is dropped';
export const NO_HOOKS = "none of this file's hooks runs";

/** For a file that the profile accepts and the host does not load. The row adds `when`, `message` and `remedy`. */
export const NOT_LOADED = { code: 'not-loaded', effect: 'loses-file', happens: DROPPED } as const;

/** A check that stops early says so, since "no problems" would otherwise cover what it never saw. */
export const NOT_ALL_CHECKED = {
  effect: 'may-lose-restriction',
  message: 'This is too large or too complex to check in full.',
  remedy: 'Make it simpler, or read it yourself.',
} as const;

/** Without arguments these commands do nothing, so a rule for just these words cannot have been meant. */
export const NEEDS_ARGUMENTS =
  /^(rm( -\w+)?|mv|cp|touch|mkdir|chmod|chown|dd|kill|sudo|ssh|scp|curl|wget|git|docker|npm)$/;

export const SYMLINK: Check = {
  ...NOT_LOADED,
  when: atFile(({ tree, role: { path = '' } }) => {
    const entries = tree?.list(tree.resolve(parentPath(path)).real);
    return entries?.ok === true && entries.value.get(nameOf(path)) === 'link';
  }),
  message: 'This file is a symlink.',
  remedy: 'Put a copy here.',
};

/** Many JSON writers escape an emoji as a surrogate pair, which some YAML parsers refuse. */
export const ESCAPED_EMOJI: Check = {
  ...NOT_LOADED,
  when: atFile(({ text, source }) => {
    const hasSurrogate = ({ kind, start, end }: Node): boolean =>
      kind === 'scalar' &&
      text[start] === '"' &&
      /\\u[dD][89abAB]/.test(text.slice(start, end).replaceAll('\\\\', ''));
    return text.includes('\\u') && someBelow(source.root, hasSurrogate);
  }),
  message: 'An emoji is written as two \\u escapes.',
  remedy: 'Type the character itself.',
};

export const BYTE_ORDER_MARK: Check = {
  code: 'host-misreads',
  effect: 'loses-file',
  happens: DROPPED,
  when: atFile(({ text, source: { format, header } }) => {
    if (!text.startsWith('\uFEFF')) return false;
    const expected = 'no byte order mark';
    if (format !== 'frontmatter') return { expected };
    const message = 'The file starts with a byte order mark, which hides its header.';
    return header && { expected, message, fix: [{ start: 0, end: 1, text: '' }] };
  }),
  message: 'This file starts with a byte order mark.',
  remedy: 'Save it as UTF-8 without a BOM.',
};

const DATE =
  /^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?$)/;
const OLDER_NUMBER = /^[-+]?(0b[01_]*[01]|[1-9]\d*(_+\d+)+)$/;

/** For a host that parses with js-yaml, which has more types than YAML 1.2. */
export const TEXT_READ_AS_DATE: Check = {
  code: 'host-misreads',
  effect: 'loses-file',
  happens: DROPPED,
  when: ({ source, values }) =>
    source.root.pairs
      .filter(({ key, value }) => {
        const isText = typeof values[key] === 'string' && value.kind === 'scalar' && value.plain;
        return isText && (DATE.test(value.text) || OLDER_NUMBER.test(value.text));
      })
      .map(({ key, value }) => ({
        at: value,
        field: key,
        expected: 'quotes around text that looks like a date or a number',
        message: `"${key}" is read as a date or a number, not as text.`,
      })),
  message: 'Text that looks like a date or a number is read as one.',
  remedy: 'Put the value in quotes.',
};

export const DASHES_STARTING_LINE: Check = {
  code: 'host-misreads',
  effect: 'loses-restriction',
  happens: 'the header ends here, and no key below applies',
  when: ({ source: { text, header } }) => {
    const offset = header ? text.slice(header.start - 1, header.end).indexOf('\n---') : -1;
    if (!header || offset === -1) return [];
    const start = header.start + offset;
    const expected = 'no line that starts with three dashes inside the header';
    return [{ at: { start, end: start + 3 }, expected }];
  },
  message: 'This line starts with three dashes.',
  remedy: 'Rename the key.',
};

export const NO_DESCRIPTION: Check = {
  code: 'not-loaded',
  effect: 'may-lose-file',
  happens: 'the model is never offered it',
  when: atFile(({ source, role, values, failedKeys }) => {
    const isMeantForModel = role.kind !== 'command' && values['disable-model-invocation'] !== true;
    return source.header && isMeantForModel && !values.description && !failedKeys.includes('description');
  }),
  message: 'The skill has no description.',
  remedy: 'Add one.',
};

/**
 * For keys that the host disregards in some place. `because` completes the sentence '"key" is ignored …'.
 * It is an error if the key's value would have restricted something.
 */
export function ignoredKeys(
  keys: readonly string[],
  because: string,
  holds: (reading: Reading, value: Node) => Verdict = () => true,
): Pick<Check, 'code' | 'effect' | 'message'> & { readonly when: When } {
  return {
    code: 'ignored-field',
    effect: 'harmless',
    message: `${keys.map((key) => `"${key}"`).join(', ')} ${keys.length > 1 ? 'are' : 'is'} ignored ${because}.`,
    when: atKey(keys, (value, reading, key) => {
      const verdict = holds(reading, value);
      const meaning = reading.fields.get(key)?.meaning;
      return (
        verdict && {
          message: `"${key}" is ignored ${because}.`,
          effect: meaning && restricts(meaning, value) ? 'loses-restriction' : undefined,
          ...(verdict !== true && verdict),
        }
      );
    }),
  };
}
