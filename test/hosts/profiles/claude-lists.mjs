// Claude Code splits all four of its tool lists alike, so its agents and its skills share these cases.
import fc from 'fast-check';
import { LIST_STYLES, plain, someOf } from '../files.mjs';

/** Tools whose loss shows in the reading of an agent and of a skill. */
const TOOLS = ['Bash', 'Write', 'mcp__notes__find', 'mcp__notes__save'];

const SEPARATORS = [', ', ',', ' ', ' , ', ',\t', ',\n', ' \n', ',\u00a0'];
const FALSE_SEPARATORS = ['\t', '\n', '\u00a0', '\u3000'];
const joinedBy = (separator) => (items) => ` ${JSON.stringify(items.join(separator))}`;

const STYLES = [
  ...LIST_STYLES,
  ...SEPARATORS.map(joinedBy),
  (items) => ` >\n  ${items.join('\n  ')}`,
  (items) => ` |\n  ${items.join(',\n  ')}`,
  (items) => `\n  - "${items.join(', ')}"`,
];

const misspelt = (key, meant, lists) =>
  lists.map((list) => ({ header: `${key}: ${list}`, meant: `${key}: ${meant}` }));

export const writtenLists = (key) => [
  ...plain(
    ...[
      '[]',
      'Bash, Write',
      'Bash,,Write,',
      'Bash(*)',
      'Bash()',
      'Bash(git status), Write',
      'Bash(echo $(date)), Write',
      'Edit',
      'mcp__notes',
      'mcp__notes__*',
    ].map((list) => `${key}: ${list}`),
  ),
  ...misspelt(key, 'Bash, Write', [
    '|\n  Bash\n  Write',
    'Bash\tWrite',
    'Bash\u00a0Write',
    '"[Bash, Write]"',
  ]),
  ...misspelt(key, 'Read(a), Write', ['Read(a(b) Bash c), Write', 'Read(a, Write']),
  ...misspelt(key, 'Bash(a), Write', ['Bash(a (b) * c), Write']),
];

export const writtenDenials = (key) =>
  misspelt(key, 'Bash, Write', [
    'bash, Write',
    'Bash, Wrte',
    'Bash; Write',
    'Bash|Write',
    '“Bash”, “Write”',
    'Bash\u200b, Write',
    'Bash\uff0cWrite',
  ]);

export const soundList = (key, others = []) =>
  fc
    .tuple(someOf([...TOOLS, ...others]), fc.constantFrom(...STYLES))
    .map(([items, style]) => `${key}:${style(items)}`);

const changingFirst =
  (change) =>
  ([first, ...rest]) => [change(first), ...rest];

export const WITH_STAR = (items) => [...items, '*'];
export const MISTYPED = [(tool) => `${tool};`, (tool) => `“${tool}”`, (tool) => `${tool}\u200b`].map(
  changingFirst,
);

/** A list that a false separator, or one of the `faults`, spoils. */
export function spoiltList(key, faults = []) {
  const spoilers = [
    ...FALSE_SEPARATORS.map(joinedBy),
    ...faults.flatMap((fault) => LIST_STYLES.map((style) => (items) => style(fault(items)))),
  ];
  return fc.tuple(someOf(TOOLS, 2), fc.constantFrom(...spoilers)).map(([items, spoil]) => ({
    header: `${key}:${spoil(items)}`,
    meant: `${key}: ${items.toSorted().join(', ')}`,
  }));
}

/** Whether the name in a rule is this tool's, or that of its server. */
export const namesTool = (name, tool) =>
  name === tool || (name.startsWith('mcp__') && tool.startsWith(`${name.replace(/__\*$/, '')}__`));
