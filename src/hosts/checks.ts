// Checks that several hosts have in common, each for its own keys.
import { FILE_START, type Problem } from '../core/diagnostics/fault.js';
import { nameOf, parentPath } from '../core/file-tree.js';
import type { Node } from '../core/header/tree.js';
import { respelling } from '../core/near-miss/tool-lists.js';
import type { Skip } from './host.js';
import { type Check, nodeAt, type Reading, titleOf } from './reader.js';

export const DROPPED = 'the file is dropped';

export const CAPITAL_SUFFIX: Skip = {
  when: /^(?!.*\.md$)/s,
  message: 'This file is not loaded, because its name does not end in a lower-case .md.',
  hint: 'Rename it.',
  isCertain: true,
};

/** A reason for which a host drops a file that the profile accepts. */
export interface Drop {
  /** The key at fault. Without one, `when` is asked about the header as a whole. */
  readonly field?: string;
  readonly when: (node: Node, reading: Reading) => boolean;
  readonly message: string;
  readonly hint: string;
}

/** `program` is given where it is one of several that share a preset. The others load the file, so that is a warning. */
export function drops(reasons: readonly Drop[], program?: string): Check {
  return (reading) =>
    reasons.flatMap(({ field, when, message, hint }) => {
      const node = field === undefined ? reading.source.root : nodeAt(reading, field);
      if (!node || (field !== undefined && reading.failedKeys.includes(field)) || !when(node, reading))
        return [];
      const outcomes = [{ host: program ?? titleOf(reading), happens: DROPPED }];
      const severity = program === undefined ? undefined : ('warning' as const);
      const at = field === undefined ? FILE_START : node;
      return [{ code: 'not-loaded', at, field, message, hint, outcomes, loses: 'file', severity } as const];
    });
}

export const IS_SYMLINK: Drop = {
  when: (_, { tree, role: { path = '' } }) => {
    const entries = tree?.list(tree.resolve(parentPath(path)).real);
    return entries?.ok === true && entries.value.get(nameOf(path)) === 'link';
  },
  message: 'This file is a symlink.',
  hint: 'Put a copy here.',
};

export const byteOrderMark: Check = (reading) =>
  reading.source.header && reading.text.startsWith('\uFEFF')
    ? [
        {
          code: 'host-misreads',
          at: FILE_START,
          expected: 'no byte order mark',
          message: 'The file starts with a byte order mark, which hides its header.',
          hint: 'Save it as UTF-8 without a BOM.',
          outcomes: [{ host: titleOf(reading), happens: DROPPED }],
          loses: 'file',
          fix: [{ start: 0, end: 1, text: '' }],
        },
      ]
    : [];

const DATE =
  /^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?$)/;
const OLDER_NUMBER = /^[-+]?(0b[01_]*[01]|[1-9]\d*(_+\d+)+)$/;

/** For a host that parses with js-yaml, which has more types than YAML 1.2. `happens` is what it does about a wrong type. */
export function textReadAsDate(happens: string): Check {
  return (reading) =>
    reading.source.root.pairs
      .filter(({ key, value }) => {
        const isText = typeof reading.values[key] === 'string' && value.kind === 'scalar' && value.plain;
        return isText && (DATE.test(value.text) || OLDER_NUMBER.test(value.text));
      })
      .map(({ key, value }) => ({
        code: 'host-misreads',
        at: value,
        field: key,
        expected: 'quotes around text that looks like a date or a number',
        message: `"${key}" is read as a date or a number, not as text.`,
        hint: 'Put the value in quotes.',
        outcomes: [{ host: titleOf(reading), happens }],
        loses: 'file',
      }));
}

/** For a host that ends the header at any line that starts with three dashes. */
export const dashesStartingLine: Check = (reading) => {
  const { text, header } = reading.source;
  const offset = header ? text.slice(header.start - 1, header.end).indexOf('\n---') : -1;
  if (!header || offset === -1) return [];
  const start = header.start + offset;
  return [
    {
      code: 'host-misreads',
      at: { start, end: start + 3 },
      expected: 'no line that starts with three dashes inside the header',
      message: 'This line starts with three dashes.',
      hint: 'Rename the key.',
      outcomes: [{ host: titleOf(reading), happens: 'the header ends here, and no key below applies' }],
      loses: 'restriction',
    },
  ];
};

/** For VS Code, which takes a flag only in lower case. */
export const capitalFlags: Check = ({ source, fields, values }) =>
  source.root.pairs.flatMap(({ key, value }): (Problem & { code: 'host-misreads' })[] => {
    const authority = fields.get(key)?.meaning.authority;
    const meant = String(values[key]);
    const restricts = authority?.kind === 'switch' && values[key] === authority.restrictsWhen;
    if (!restricts || value.kind !== 'scalar' || value.text === meant) return [];
    return [
      {
        code: 'host-misreads',
        at: value,
        field: key,
        expected: `${meant}, in lower case`,
        message: `VS Code does not take this spelling of ${meant}, so there "${key}" restricts nothing.`,
        hint: `Write ${meant}, in lower case.`,
        loses: 'restriction',
        suggestion: respelling(value, meant),
      },
    ];
  });
