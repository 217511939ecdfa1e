import type { FieldTable } from './struct.js';

export type Literal = string | number | boolean | null;

/** What a decoder accepts, as data. It may describe more than the decoder accepts, never less. */
export type Shape =
  | { readonly kind: 'any' | 'null' | 'boolean' }
  | ({ readonly kind: 'string' | 'number' } & Bounds)
  | { readonly kind: 'literal'; readonly values: readonly Literal[] }
  | { readonly kind: 'list'; readonly item: Shape }
  | { readonly kind: 'record'; readonly value: Shape }
  | { readonly kind: 'struct'; readonly fields: FieldTable; readonly closed: boolean }
  | {
      readonly kind: 'union';
      readonly members: readonly Shape[];
      /** The key whose value picks the member. */
      readonly discriminator?: string;
      /** How a string is split, if this is a list or a string of its items. */
      readonly notation?: Notation | undefined;
    };

export type Notation = 'items' | 'globs';

/** Lengths count code points, and the limits are inclusive. */
export interface Bounds {
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly integer?: boolean;
  readonly minimum?: number;
  readonly maximum?: number;
}

export const ANY: Shape = { kind: 'any' };
export const NULL: Shape = { kind: 'null' };
export const BOOLEAN: Shape = { kind: 'boolean' };
export const STRING: Shape = { kind: 'string' };
export const NUMBER: Shape = { kind: 'number' };

export function anyOf(...members: readonly Shape[]): Shape {
  return { kind: 'union', members };
}

/** The shapes that a value may have, with each union taken apart. */
export function membersOf(shape: Shape): Shape[] {
  return shape.kind === 'union' ? shape.members.flatMap(membersOf) : [shape];
}

/** What may stand under `key` in a map of this shape. It is `undefined` if the shape lists its keys, and lacks this one. */
export function shapeUnder(shape: Shape, key: string): Shape | undefined {
  const maps = membersOf(shape).filter((each) => each.kind === 'struct' || each.kind === 'record');
  const inner = maps.flatMap((map) =>
    map.kind === 'record' ? map.value : (map.fields.get(key)?.shape ?? []),
  );
  if (inner.length > 0) return anyOf(...inner);
  return maps.some((map) => map.kind === 'struct' && map.fields.size > 0) ? undefined : ANY;
}

export function shapeOfItems(shape: Shape): Shape {
  return anyOf(...membersOf(shape).flatMap((each) => (each.kind === 'list' ? each.item : [])));
}
