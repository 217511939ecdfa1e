// Values that a decoder is likely to accept, guessed from its shape. They are trees that the decoder can read directly.
import fc from 'fast-check';
import type { Bounds, Shape } from '../../src/core/decoders/shape.js';
import type { Field } from '../../src/core/decoders/struct.js';
import type { Node, Pair, Scalar } from '../../src/core/header/tree.js';
import { search } from './search.js';
import { text } from './text.js';
import { finiteNumber, pairsOf, scalar } from './values.js';
import { flowScalar } from './yaml/scalars.js';
import { chooser, style } from './yaml/style.js';

export type Reader = Pick<Field, 'shape' | 'meaning' | 'run' | 'required'>;

/** Text in the forms that a check often asks for. */
const COMMON_TEXTS = [
  ...['a', 'code-review', 'Read', 'Bash(git log *)', 'src/**', '1.2.3', 'v1', '#ff00aa'],
  ...['2026-08-22', '2026-08-22T09:30:00Z', 'https://example.com/a', 'a@example.com'],
];

const LONGEST_TEXT = 2000;

/** These trees stand in no file, so every node has the same span. */
const SPAN = { start: 0, end: 1 };

export const anyTree: fc.Arbitrary<Node> = fc.letrec<{ tree: Node }>((tie) => ({
  tree: fc.oneof(
    { maxDepth: 2, withCrossShrink: true },
    scalarOf(scalar),
    scalarOf(fc.constantFrom(...COMMON_TEXTS)),
    listOf(tie('tree'), 3),
    mapOf(pairsOf(tie('tree'))),
  ),
})).tree;

export function candidatesFor({ shape, meaning }: Reader): fc.Arbitrary<Node> {
  return treeOf(shape, meaning.tools?.names ?? meaning.suggestions ?? []);
}

/** `words` are strings that the field is known to take. */
function treeOf(shape: Shape, words: readonly string[]): fc.Arbitrary<Node> {
  switch (shape.kind) {
    case 'any':
      return anyTree;
    case 'null':
      return scalarOf(fc.constant(null));
    case 'boolean':
      return scalarOf(fc.boolean());
    case 'string':
      return scalarOf(stringWithin(shape, words));
    case 'number':
      return scalarOf(numberWithin(shape));
    case 'literal':
      return scalarOf(fc.constantFrom(...shape.values));
    case 'list': {
      const item = treeOf(shape.item, words);
      // A shape does not record a minimum length, so a few lists are long.
      return fc.oneof({ arbitrary: listOf(item, 3), weight: 9 }, { arbitrary: listOf(item, 10), weight: 1 });
    }
    case 'record':
      return mapOf(pairsOf(treeOf(shape.value, words)));
    case 'struct':
      return mapOf(fc.tuple(...Array.from(shape.fields, entryOf)).map((entries) => entries.flat()));
    case 'union':
      return fc.oneof(...shape.members.map((member) => treeOf(member, words)));
  }
}

/** Each key of a struct is searched for alone, since the chance that all are right at once can be tiny. */
function entryOf([key, field]: [string, Field]): fc.Arbitrary<[string, Node][]> {
  const absent = fc.constant<[string, Node][]>([]);
  const present = search(
    candidatesFor(field).map((tree): [string, Node][] | undefined =>
      field.run(tree).ok ? [[key, tree]] : undefined,
    ),
  );
  if (!present) return absent;
  return field.required ? present : fc.oneof(absent, present);
}

function stringWithin(
  { minLength = 0, maxLength = Infinity, pattern }: Bounds,
  words: readonly string[],
): fc.Arbitrary<string> {
  const atTheLimits = [minLength, maxLength].flatMap((length) =>
    length <= LONGEST_TEXT ? 'a'.repeat(length) : [],
  );
  return fc.oneof(
    fc.constantFrom(...COMMON_TEXTS, ...atTheLimits),
    words.length > 0 ? fc.constantFrom(...words) : text,
    (pattern === undefined ? undefined : matching(pattern)) ?? text,
  );
}

function matching(pattern: string): fc.Arbitrary<string> | undefined {
  try {
    return fc.stringMatching(new RegExp(pattern, 'u'));
  } catch {
    // fast-check cannot build text for some patterns, such as those with a lookahead.
    return undefined;
  }
}

function numberWithin({ minimum, maximum }: Bounds): fc.Arbitrary<number> {
  const [least = 0, most = least + 100] = [minimum ?? (maximum === undefined ? 0 : maximum - 100), maximum];
  const between = fc.nat(100).map((percent) => least + ((most - least) * percent) / 100);
  const fraction = fc.nat(100).map((percent) => percent / 100);
  // JSON has no negative zero, and adding zero removes it.
  const whole = between.map((value) => Math.round(value) + 0);
  return fc.oneof(whole, between, fraction, fc.integer(), finiteNumber).filter(Number.isFinite);
}

/** A decoder may read how a number was typed, so its spelling is chosen here and not by the writer. */
function scalarOf(values: fc.Arbitrary<Scalar>): fc.Arbitrary<Node> {
  return fc.tuple(values, style).map(([value, style]) => ({
    ...SPAN,
    kind: 'scalar',
    value,
    text:
      typeof value === 'string'
        ? value
        : flowScalar(value, { inBrackets: true, isKey: false }, chooser(style)),
    plain: typeof value !== 'string',
  }));
}

function listOf(item: fc.Arbitrary<Node>, maxLength: number): fc.Arbitrary<Node> {
  return fc
    .array(item, { maxLength })
    .map((items) => ({ ...SPAN, kind: 'list', items, flowText: undefined }));
}

function mapOf(entries: fc.Arbitrary<[string, Node][]>): fc.Arbitrary<Node> {
  const toPair = ([key, value]: [string, Node]): Pair => ({ key, keyAt: { ...SPAN }, value });
  return entries.map((pairs) => ({ ...SPAN, kind: 'map', pairs: pairs.map(toPair), flow: false }));
}
