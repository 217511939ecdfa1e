// Makes the model of any profile by trying values on its decoders, since a user's `refine` or `map` can only be run.
import fc from 'fast-check';
import { INTERNAL } from '../../../src/core/decoders/core.js';
import { fieldsOf, isClosed, type Profile, restOf } from '../../../src/core/decoders/profile.js';
import { decodeFields } from '../../../src/core/decoders/struct.js';
import { FILE_START, type Result, type Span } from '../../../src/core/diagnostics/fault.js';
import { emptyMap, type Node as Tree } from '../../../src/core/header/tree.js';
import { anyTree, candidatesFor, type Reader } from '../candidates.js';
import type { Accepted, Kind, Refused } from '../kinds.js';
import { search } from '../search.js';
import type { Node } from '../yaml/node.js';
import type { Model } from './model.js';

/** Throws a `TypeError` that names a field for which it finds no value. */
export function deriveModel(profile: Profile): Model {
  const fields = [...fieldsOf(profile)];
  const required = fields.flatMap(([key, field]) => (field.required ? key : []));
  const rest = restOf(profile);
  const { values: defaults } = decodeFields(fieldsOf(profile), emptyMap(FILE_START), false);
  return {
    profile,
    defaults,
    fields: Object.fromEntries(fields.map(([key, field]) => [key, kindOf(field, `the field "${key}"`)])),
    ...(required.length > 0 && { required }),
    unknownKeys: isClosed(profile)
      ? 'refused'
      : rest && kindOf({ ...rest[INTERNAL], required: false }, 'rest'),
  };
}

function kindOf(reader: Reader, name: string): Kind {
  const likely = candidatesFor(reader);
  const accepted = search(likely.map((tree) => asAccepted(reader, tree)));
  if (!accepted)
    throw new TypeError(`Cannot generate ${name}: its decoder refused every value that was tried`);
  return { accepted, refused: search(fc.oneof(anyTree, likely).map((tree) => asRefused(reader, tree))) };
}

function asAccepted(reader: Reader, tree: Tree): Accepted | undefined {
  const result = resultInAnyStyle(reader, tree);
  if (!result?.ok || (reader.required && result.value === undefined)) return undefined;
  return { node: toNode(tree), gives: result.value };
}

function asRefused(reader: Reader, tree: Tree): Refused | undefined {
  const result = resultInAnyStyle(reader, tree);
  if (result?.ok !== false || result.faults.length > 1) return undefined;
  const [{ code, at, field }] = result.faults;
  return { node: toNode(tree, at), codes: [code], path: field };
}

/** Gives `undefined` if the result depends on whether a list is written in brackets, as it does for `D.hint`. */
function resultInAnyStyle({ run }: Reader, tree: Tree): Result<unknown> | undefined {
  const result = run(tree);
  return outline(result) === outline(run(inBrackets(tree))) ? result : undefined;
}

function outline(result: Result<unknown>): string {
  return fc.stringify(
    result.ok ? { value: result.value } : result.faults.map(({ code, field }) => [code, field]),
  );
}

function inBrackets(tree: Tree): Tree {
  if (tree.kind === 'scalar') return tree;
  if (tree.kind === 'list') return { ...tree, items: tree.items.map(inBrackets), flowText: '[…]' };
  return { ...tree, pairs: tree.pairs.map((pair) => ({ ...pair, value: inBrackets(pair.value) })) };
}

/** The writer's form of `tree`, with a mark on the value or the key that is `faulty`. */
function toNode(tree: Tree, faulty?: Span): Node {
  if (tree === faulty) return { faulty: toNode(tree) };
  if (tree.kind === 'scalar') return typeof tree.value === 'string' ? tree.value : { verbatim: tree.text };
  if (tree.kind === 'list') return tree.items.map((item) => toNode(item, faulty));
  return {
    pairs: tree.pairs.map(({ key, keyAt, value }) => [
      keyAt === faulty ? { faulty: key } : key,
      toNode(value, faulty),
    ]),
  };
}
