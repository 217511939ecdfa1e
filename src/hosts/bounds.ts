// Decoders for the limits that a generated table can set on a string, a number or a map.

import { notAMap } from '../core/decoders/collections.js';
import { type Decoder, decoder, INTERNAL, run, shapeOf, withBounds } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Bounds } from '../core/decoders/shape.js';
import { complete, decodeFields, type Fields, toFieldTable } from '../core/decoders/struct.js';
import { fail } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';

export function boundedString(bounds: Bounds): Decoder<string> {
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY, pattern } = bounds;
  const form = pattern === undefined ? undefined : new RegExp(pattern);
  const expected = [
    minLength > 0 ? 'a non-empty string' : 'a string',
    bounds.maxLength !== undefined && `of at most ${withCommas(maxLength)} characters`,
    form && `that matches ${form}`,
  ];
  const fits = (text: string): boolean =>
    text.length >= minLength && text.length <= maxLength && form?.test(text) !== false;
  return withBounds(D.refine(D.string, fits, expected.filter(Boolean).join(' ')), bounds);
}

export function boundedNumber(bounds: Bounds): Decoder<number> {
  const { integer, minimum = Number.NEGATIVE_INFINITY, maximum = Number.POSITIVE_INFINITY } = bounds;
  const expected = [
    integer ? 'a whole number' : 'a number',
    // A table writes "above 0" as the smallest number that is.
    bounds.minimum !== undefined && (minimum === Number.MIN_VALUE ? 'above 0' : `from ${minimum}`),
    bounds.maximum !== undefined && `up to ${maximum}`,
  ];
  const fits = (value: number): boolean =>
    value >= minimum && value <= maximum && (!integer || Number.isSafeInteger(value));
  return withBounds(D.refine(D.number, fits, expected.filter(Boolean).join(' ')), bounds);
}

export function filled<T extends object>(minItems: number | undefined, collection: Decoder<T>): Decoder<T> {
  const expected = `${collection[INTERNAL].expected} that is not empty`;
  return minItems ? D.refine(collection, (value) => Object.keys(value).length > 0, expected) : collection;
}

export function withKeysLike<T>(pattern: string | undefined, map: Decoder<T>): Decoder<T> {
  if (pattern === undefined) return map;
  const form = new RegExp(pattern);
  return decoder(map[INTERNAL].expected, shapeOf(map), (node) => {
    const odd = node.kind === 'map' ? node.pairs.find(({ key }) => !form.test(key)) : undefined;
    if (!odd) return run(map, node);
    const expected = `a key that matches ${form}`;
    return fail({
      code: 'invalid-value',
      at: odd.keyAt,
      expected,
      message: `This must be ${expected}.`,
      hint: 'Rename the key.',
    });
  });
}

/** A struct whose other keys are kept, if `rest` accepts their values. */
export function withOthers(fields: Fields, rest: Decoder<unknown>): Decoder<unknown> {
  const table = toFieldTable(fields);
  return decoder('a map', { kind: 'struct', fields: table, closed: false }, (node) =>
    node.kind === 'map' ? complete(decodeFields(table, node, false, rest)) : notAMap(node),
  );
}
