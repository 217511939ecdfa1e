// What each kind of field accepts and refuses, written from the specification and not from the decoder.
import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import { text } from './text.js';
import { finiteNumber, list, mapping, nonFiniteNumber, pairsOf, value } from './values.js';
import { isScalar, type Node, toJson } from './yaml/node.js';

export interface Accepted {
  readonly node: Node;
  /** The value in the metadata. `undefined` leaves the key out. */
  readonly gives: unknown;
}

export interface Refused {
  readonly node: Node;
  /** One for each faulty node, in source order. */
  readonly codes: readonly DiagnosticCode[];
  /** The keys of the structs in which the fault lies, joined by dots. */
  readonly path?: string | undefined;
}

export interface Kind {
  readonly accepted: fc.Arbitrary<Accepted>;
  readonly refused?: fc.Arbitrary<Refused> | undefined;
}

const nothing = fc.constant(null);
const empty = fc.constant('');
const notText = fc.oneof(nothing, finiteNumber, fc.boolean(), list, mapping);

export const asItself = (nodes: fc.Arbitrary<Node>): fc.Arbitrary<Accepted> =>
  nodes.map((node) => ({ node, gives: node }));

/** Each of the nodes stands for `gives`. */
export const spelled = (gives: unknown, ...nodes: Node[]): fc.Arbitrary<Accepted> =>
  fc.constantFrom(...nodes.map((node) => ({ node, gives })));

export const wrongType = (...nodes: fc.Arbitrary<Node>[]) => refusedAs('invalid-type', nodes);
export const wrongValue = (...nodes: fc.Arbitrary<Node>[]) => refusedAs('invalid-value', nodes);

function refusedAs(code: DiagnosticCode, nodes: fc.Arbitrary<Node>[]): fc.Arbitrary<Refused> {
  return fc.oneof(...nodes).map((faulty) => ({ node: { faulty }, codes: [code] }));
}

export const nonEmptyText = {
  accepted: asItself(text),
  refused: fc.oneof(wrongType(notText), wrongValue(empty)),
};

/** Any scalar but null, which gives the text that was typed. */
const typedText: fc.Arbitrary<Accepted> = fc.oneof(
  asItself(fc.oneof(text, text, empty)),
  fc
    .constantFrom('3.20', '010', 'True', '1e3', '.inf')
    .map((verbatim) => ({ node: { verbatim }, gives: verbatim })),
);

export const typedTextMap: Kind = {
  accepted: pairsOf(typedText).map((pairs) => ({
    node: { pairs: pairs.map(([key, { node }]) => [key, node]) },
    gives: Object.fromEntries(pairs.map(([key, { gives }]) => [key, gives])),
  })),
  refused: fc.oneof(
    wrongType(nothing, text, finiteNumber, fc.boolean(), list),
    wrongType(nothing, list, mapping).map(
      ({ node, codes }): Refused => ({ node: { pairs: [['a', node]] }, codes }),
    ),
  ),
};

/** Text under a further rule. */
export function narrowed(accepted: fc.Arbitrary<string>, refused: fc.Arbitrary<string>): Kind {
  return { accepted: asItself(accepted), refused: fc.oneof(nonEmptyText.refused, wrongValue(refused)) };
}

export function atMost(codePoints: number): Kind {
  return narrowed(
    fc.oneof(text, text, fc.constant('🙂'.repeat(codePoints))),
    fc.constant('a'.repeat(codePoints + 1)),
  );
}

export const flag: Kind = {
  accepted: asItself(fc.boolean()),
  refused: wrongType(
    // Without quotes, these are booleans to YAML 1.1.
    fc.constantFrom('yes', 'no', 'on', 'off').map((verbatim) => ({ verbatim })),
    fc.constantFrom('treu', 'yes', 'no', 'on', 'true', 'false', 'tRUE', 0, 1),
    text,
    nothing,
    list,
  ),
};

export function oneOf(...words: string[]): Kind {
  const nearly = fc.constantFrom(...words.flatMap((word) => [word.toUpperCase(), `${word} `, `${word}\n`]));
  return {
    accepted: asItself(fc.constantFrom(...words)),
    refused: fc.oneof(
      wrongType(notText),
      wrongValue(
        nearly,
        empty,
        text.filter((other) => !words.includes(other)),
      ),
    ),
  };
}

export const count: Kind = {
  accepted: asItself(fc.oneof(fc.integer({ min: 1, max: 99 }), fc.constant(2 ** 53 - 1))),
  refused: fc.oneof(
    wrongType(fc.constantFrom('12', '12abc', '1_000', '0b1'), nothing, fc.boolean(), list, mapping),
    wrongValue(fc.constantFrom(0, -1, 0.5, 1.5, 2 ** 53, 1e300), nonFiniteNumber),
  ),
};

export const hint: Kind = {
  accepted: fc.oneof(
    asItself(text),
    fc.constantFrom('', null).map((node) => ({ node, gives: undefined })),
    fc
      .constantFrom('[file]', '[]', '[ a,b ]', '[a, [1.0]]', '["a": b]')
      .map((verbatim) => ({ node: { verbatim }, gives: verbatim })),
  ),
  refused: wrongType(finiteNumber, fc.boolean(), mapping, fc.constant({ verbatim: '[a,\n b]' })),
};

export const scalars: Kind = {
  accepted: pairsOf(value).map((pairs) => ({
    node: { pairs },
    gives: Object.fromEntries(pairs.filter(([, node]) => isScalar(node) && node !== null)),
  })),
  refused: fc.oneof(
    wrongType(nothing, text, finiteNumber, fc.boolean(), list),
    pairsOf(nonFiniteNumber)
      .filter((pairs) => pairs.length > 0)
      .map(
        (pairs): Refused => ({
          node: { pairs: pairs.map(([name, faulty]) => [name, { faulty }]) },
          codes: pairs.map(() => 'invalid-value'),
        }),
      ),
  ),
};

export const anyJsonMap: Kind = {
  accepted: mapping.map((node) => ({ node, gives: toJson(node) })),
  refused: scalars.refused,
};
