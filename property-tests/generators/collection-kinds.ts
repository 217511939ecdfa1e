// Kinds that are built from others.
import fc from 'fast-check';
import { type Accepted, type Kind, type Refused, wrongType } from './kinds.js';
import { text } from './text.js';
import { finiteNumber, list, mapping, pairsOf } from './values.js';
import type { Node } from './yaml/node.js';

const anyScalar = fc.oneof(fc.constant(null), text, finiteNumber, fc.boolean());

export function arrayOf({ accepted, refused }: Kind): Kind {
  return {
    accepted: fc.array(accepted, { maxLength: 3 }).map((items) => ({
      node: items.map(({ node }) => node),
      gives: items.map(({ gives }) => gives),
    })),
    refused: fc.oneof(wrongType(anyScalar, mapping), ...inside(refused, (node) => [node])),
  };
}

export function recordOf({ accepted, refused }: Kind): Kind {
  return {
    accepted: pairsOf(accepted).map(toMap),
    refused: fc.oneof(wrongType(anyScalar, list), ...inside(refused, (node) => ({ pairs: [['a', node]] }))),
  };
}

/** A map with some of these keys. It has no faults of its own, since a fault inside it has a longer field. */
export function structOf(fields: Readonly<Record<string, Kind>>): Kind {
  const pairs = Object.entries(fields).map(([key, { accepted }]) => fc.tuple(fc.constant(key), accepted));
  return {
    accepted: fc.uniqueArray(fc.oneof(...pairs), { selector: ([key]) => key, maxLength: 3 }).map(toMap),
  };
}

/** What any of the kinds accepts. The caller says what none does. */
export function anyOf(kinds: readonly Kind[], refused: fc.Arbitrary<Refused>): Kind {
  return { accepted: fc.oneof(...kinds.map(({ accepted }) => accepted)), refused };
}

function toMap(pairs: readonly [string, Accepted][]): Accepted {
  return {
    node: { pairs: pairs.map(([key, { node }]) => [key, node]) },
    gives: Object.fromEntries(pairs.map(([key, { gives }]) => [key, gives])),
  };
}

function inside(refused: Kind['refused'], wrap: (node: Node) => Node): fc.Arbitrary<Refused>[] {
  return refused ? [refused.map(({ node, codes }) => ({ node: wrap(node), codes }))] : [];
}
