import { succeed } from '../diagnostics/fault.js';
import type { MapNode } from '../header/tree.js';
import { notAMap } from './collections.js';
import {
  type Decoder,
  decoder,
  INTERNAL,
  mapFaults,
  run,
  shapeOf,
  type TypeOf,
  type WrittenOf,
} from './core.js';
import { oneOf } from './scalars.js';
import type { Shape } from './shape.js';
import { type FieldTable, type Flatten, required, struct, toFieldTable } from './struct.js';

type Members = Readonly<Record<string, Decoder<object>>>;

type Tagged<Key extends string, Tag, T> = T extends unknown ? Flatten<{ [K in Key]: Tag } & T> : never;

/** A map whose `key` names the member that reads the rest of it. The result keeps that key. */
export function discriminatedUnion<Key extends string, M extends Members>(
  key: Key,
  members: M,
): Decoder<
  { [Tag in keyof M & string]: Tagged<Key, Tag, TypeOf<M[Tag]>> }[keyof M & string],
  { [Tag in keyof M & string]: Tagged<Key, Tag, WrittenOf<M[Tag]>> }[keyof M & string]
>;
export function discriminatedUnion(key: string, members: Members): Decoder<unknown> {
  const entries = Object.entries(members);
  if (entries.length === 0 || entries.some(([, member]) => !member?.[INTERNAL])) {
    throw new TypeError('D.discriminatedUnion takes a key, and one or more decoders from D by its value');
  }
  const tagOnly = struct({ [key]: required(oneOf(Object.keys(members))) });
  const shapes = entries.map(([tag, member]) =>
    tagged(shapeOf(member), toFieldTable({ [key]: required(oneOf([tag])) })),
  );

  return decoder('a map', { kind: 'union', members: shapes, discriminator: key }, (node) => {
    if (node.kind !== 'map') return notAMap(node);
    const tag = run(tagOnly, node);
    const member = tag.ok ? entries.find(([name]) => name === tag.value[key])?.[1] : undefined;
    if (!tag.ok || !member) return tag;
    const shown = mayRead(shapeOf(member), key) ? node : without(key, node);
    const result = run(member, shown);
    if (result.ok) return succeed({ ...tag.value, ...result.value, ...tag.value });
    return mapFaults(result, (fault) => (fault.at === shown ? { ...fault, at: node } : fault));
  });
}

/** A member that does not name the key never sees it, since `D.exact` or `D.record` would refuse it. */
function mayRead(shape: Shape, key: string): boolean {
  if (shape.kind === 'union') return shape.members.some((member) => mayRead(member, key));
  return shape.kind === 'struct' ? shape.fields.has(key) : shape.kind === 'any';
}

function without(key: string, node: MapNode): MapNode {
  return { ...node, pairs: node.pairs.filter((pair) => pair.key !== key) };
}

function tagged(shape: Shape, tag: FieldTable): Shape {
  if (shape.kind === 'union')
    return { ...shape, members: shape.members.map((member) => tagged(member, tag)) };
  if (shape.kind !== 'struct') return { kind: 'struct', fields: tag, closed: false };
  // The tag comes first, and takes the place of the member's own field for that key.
  return { ...shape, fields: new Map([...tag, ...shape.fields, ...tag]) };
}
