// Lists are built from their items and then joined, so no expectation comes from splitting a string.
import fc from 'fast-check';
import {
  type Accepted,
  asItself,
  type Kind,
  nonEmptyText,
  type Refused,
  wrongType,
  wrongValue,
} from './kinds.js';
import { text } from './text.js';
import { finiteNumber, mapping } from './values.js';

const toolName = fc.constantFrom('Read', 'Bash', 'mcp__a__*', 'web-fetch', 'Édit', '__proto__', '12', 'a:b');
const toolArguments = fc.constantFrom('', '', '(git add *)', '(ls, cat)', '(a (b, c) [d])', '()', '(-a)b(c)');
const tool = fc.tuple(toolName, toolArguments).map((parts) => parts.join(''));
const phrase = fc.tuple(tool, tool).map((words) => words.join(' '));

const comma = fc.constantFrom(', ', ',', ' , ', ',\n');
const blank = fc.constantFrom(' ', '  ', '\t', '\n');
const padding = fc.constantFrom('', '', ' ', '\n');

function joined(
  item: fc.Arbitrary<string>,
  separator: fc.Arbitrary<string>,
  minLength: number,
): fc.Arbitrary<Accepted> {
  return fc
    .tuple(fc.array(item, { minLength, maxLength: 4 }), separator, padding, padding)
    .map(([items, between, before, after]) => ({ node: before + items.join(between) + after, gives: items }));
}

/** A sequence in which at least one item is refused. */
function sequenceWith(refused: fc.Arbitrary<Refused>): fc.Arbitrary<Refused> {
  const sound = tool.map((node): Refused => ({ node, codes: [] }));
  const others = fc.array(fc.oneof(sound, refused), { maxLength: 2 });
  return fc.tuple(others, refused, others).map((parts) => ({
    node: parts.flat().map(({ node }) => node),
    codes: parts.flat().flatMap(({ codes }) => codes),
  }));
}

const unsplittable = fc.oneof(
  fc.constantFrom('', ' ', ',', 'Read,', ',Read', 'Read, , Bash', ')('),
  fc.tuple(tool, fc.constantFrom('(', ')', '(a, b', ', a)', ' (()')).map((parts) => parts.join('')),
);

export const stringList = {
  accepted: fc.oneof(
    asItself(fc.array(text, { maxLength: 3 })),
    joined(tool, blank, 1),
    joined(fc.oneof(tool, phrase), comma, 2),
  ),
  refused: fc.oneof(
    wrongType(fc.constant(null), finiteNumber, fc.boolean(), mapping),
    wrongValue(unsplittable),
    sequenceWith(nonEmptyText.refused),
  ),
};

const deniesNothing = fc.oneof(
  phrase,
  fc.constantFrom('-Bash', '- Bash', '[Bash]', 'Bash[', 'Bash]', 'Bash\tRead'),
);

export const denyList: Kind = {
  accepted: fc.oneof(
    asItself(fc.array(tool, { maxLength: 3 })),
    joined(tool, blank, 1),
    joined(tool, comma, 2),
  ),
  refused: fc.oneof(
    stringList.refused,
    wrongValue(fc.tuple(tool, deniesNothing).map((items) => items.join(', '))),
    sequenceWith(wrongValue(deniesNothing, fc.constantFrom('Bash,Write', ' Bash', 'Bash(a'))),
  ),
};

const words = joined(tool, fc.oneof(comma, blank), 1);

/** Commas and blanks alike separate, inside an item of a sequence too. */
export const wordList: Kind = {
  accepted: fc.oneof(
    words,
    fc.tuple(words, words).map(([first, second]) => ({
      node: `${first.node},${second.node}`,
      gives: [first.gives, second.gives].flat(),
    })),
    fc
      .array(words, { maxLength: 3 })
      .map((items) => ({ node: items.map(({ node }) => node), gives: items.flatMap(({ gives }) => gives) })),
  ),
  refused: stringList.refused,
};

const noTool = fc.constantFrom('-Bash', 'Read - Bash', '[Bash]', 'Read, Bash]');

export const wordDenyList: Kind = {
  accepted: wordList.accepted,
  refused: fc.oneof(
    stringList.refused,
    wrongValue(noTool),
    sequenceWith(wrongValue(noTool, fc.constant('Bash(a'))),
  ),
};

const glob = fc.constantFrom('src/**', '*.{ts,tsx}', 'a b/*', '{a,{b,c}}/(d', '**/*.md');

export const globList: Kind = {
  accepted: fc.oneof(asItself(fc.array(text, { maxLength: 3 })), joined(glob, comma, 1)),
  refused: fc.oneof(
    wrongType(fc.constant(null), finiteNumber, fc.boolean(), mapping),
    wrongValue(fc.constantFrom('', ' ', 'a,', 'a,,b', '{a,b', 'a}')),
    sequenceWith(nonEmptyText.refused),
  ),
};
