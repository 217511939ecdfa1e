import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { D, type Decoder, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { value } from '../generators/values.js';
import type { Node } from '../generators/yaml/node.js';
import { chooser } from '../generators/yaml/style.js';
import { blockPair } from '../generators/yaml/write.js';
import { check } from '../settings.js';

type Outcome = { ok: true; value: unknown } | { ok: false; faults: string[] };

/** Decodes `node` as the value of the key `v`. A fault is its code and its field. */
function run(decoder: Decoder<unknown>, node: Node): Outcome {
  const content = `---\n${blockPair(['v', node], chooser([]))}\n---\n`;
  const result = decodeFrontmatter({
    source: 'file.md',
    content,
    profile: defineProfile({ name: 'law', fields: { v: decoder } }),
  });
  return result.ok
    ? { ok: true, value: result.metadata.v }
    : { ok: false, faults: result.diagnostics.map(({ code, field }) => `${code} ${field}`) };
}

const DECODERS: Record<string, Decoder<unknown>> = {
  json: D.json,
  string: D.string,
  nonEmptyString: D.nonEmptyString,
  boolean: D.boolean,
  number: D.number,
  integer: D.integer,
  literal: D.literal('a', 0, true),
  stringList: D.stringList,
  scalarText: D.scalarText,
  array: D.array(D.string),
  record: D.record(D.json),
  struct: D.struct({ x: D.required(D.string) }),
};

// Decoders are opaque, so a counterexample prints their names.
const decoder = fc.constantFrom(
  ...Object.entries(DECODERS).map(([name, named]) => ({ ...named, [fc.toStringMethod]: () => name })),
);
const convert = fc.func<[unknown], number>(fc.integer());
const predicate = fc.func<[unknown], boolean>(fc.boolean());

const REFUSED: Outcome = { ok: false, faults: ['invalid-value v'] };

describe('map', () => {
  test('with the identity changes nothing', () => {
    check(
      fc.property(decoder, value, (inner, node) => {
        expect(
          run(
            D.map(inner, (same) => same),
            node,
          ),
        ).toEqual(run(inner, node));
      }),
    );
  });

  test('twice is one map of the composed functions', () => {
    check(
      fc.property(decoder, convert, convert, value, (inner, f, g, node) => {
        expect(run(D.map(D.map(inner, f), g), node)).toEqual(
          run(
            D.map(inner, (read) => g(f(read))),
            node,
          ),
        );
      }),
    );
  });

  test('converts what is accepted, and passes a refusal on', () => {
    check(
      fc.property(decoder, convert, value, (inner, f, node) => {
        const plain = run(inner, node);
        expect(run(D.map(inner, f), node)).toEqual(plain.ok ? { ok: true, value: f(plain.value) } : plain);
      }),
    );
  });
});

describe('refine', () => {
  test('keeps what holds, refuses what does not, and passes a refusal on', () => {
    check(
      fc.property(decoder, predicate, value, (inner, holds, node) => {
        const plain = run(inner, node);
        expect(run(D.refine(inner, holds, 'more'), node)).toEqual(
          plain.ok && !holds(plain.value) ? REFUSED : plain,
        );
      }),
    );
  });

  test('twice is one refine of the conjunction', () => {
    check(
      fc.property(decoder, predicate, predicate, value, (inner, p, q, node) => {
        const both = D.refine(inner, (read) => p(read) && q(read), 'both');
        expect(run(D.refine(D.refine(inner, p, 'p'), q, 'q'), node)).toEqual(run(both, node));
      }),
    );
  });
});

test('a function that throws in map or refine refuses the value', () => {
  const throws = () => {
    throw new Error('no');
  };
  check(
    fc.property(decoder, value, (inner, node) => {
      const plain = run(inner, node);
      expect(run(D.map(inner, throws), node)).toEqual(plain.ok ? REFUSED : plain);
      expect(run(D.refine(inner, throws, 'more'), node)).toEqual(plain.ok ? REFUSED : plain);
    }),
  );
});

describe('union', () => {
  const accepted = (outcome: Outcome) => (outcome.ok ? outcome : undefined);

  test('of one member is that member', () => {
    check(
      fc.property(decoder, value, (only, node) => {
        expect(run(D.union(only), node)).toEqual(run(only, node));
      }),
    );
  });

  test('gives what the first member to accept gives, and refuses if none does', () => {
    check(
      fc.property(decoder, decoder, value, (a, b, node) => {
        // Tagged, since two members that accept often give the same value.
        const second = D.map(b, (read) => ({ second: read }));
        expect(accepted(run(D.union(a, second), node))).toEqual(
          accepted(run(a, node)) ?? accepted(run(second, node)),
        );
      }),
    );
  });

  test('is associative', () => {
    check(
      fc.property(decoder, decoder, decoder, value, (a, b, c, node) => {
        expect(run(D.union(D.union(a, b), c), node)).toEqual(run(D.union(a, D.union(b, c)), node));
      }),
    );
  });
});

describe('struct', () => {
  test('is the product of its fields: all their values, or all their faults in source order', () => {
    check(
      fc.property(decoder, decoder, value, value, (a, b, first, second) => {
        const parts = { a: run(a, first), b: run(b, second) };
        const faults = Object.entries(parts).flatMap(([key, part]) =>
          part.ok ? [] : part.faults.map((fault) => fault.replace(' v', ` v.${key}`)),
        );
        const expected =
          parts.a.ok && parts.b.ok
            ? { ok: true, value: { a: parts.a.value, b: parts.b.value } }
            : { ok: false, faults };
        expect(
          run(D.struct({ b, a }), {
            pairs: [
              ['a', first],
              ['b', second],
            ],
          }),
        ).toEqual(expected);
      }),
    );
  });

  test('ignores the keys that it does not own', () => {
    check(
      fc.property(decoder, value, value, (a, owned, other) => {
        const struct = D.struct({ a });
        expect(
          run(struct, {
            pairs: [
              ['b', other],
              ['a', owned],
            ],
          }),
        ).toEqual(run(struct, { pairs: [['a', owned]] }));
      }),
    );
  });

  test('treats a required key as any other, unless it is absent', () => {
    check(
      fc.property(decoder, value, (a, node) => {
        const [optional, required] = [D.struct({ a }), D.struct({ a: D.required(a) })];
        expect(run(required, { pairs: [['a', node]] })).toEqual(run(optional, { pairs: [['a', node]] }));
        expect(run(optional, { pairs: [['b', node]] })).toStrictEqual({ ok: true, value: {} });
        expect(run(required, { pairs: [['b', node]] })).toEqual({ ok: false, faults: ['missing-field v.a'] });
      }),
    );
  });
});
