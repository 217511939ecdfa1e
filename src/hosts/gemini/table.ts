import type { Table, Type } from '../table.js';
import generated from './generated.json' with { type: 'json' };

export const table: Table = generated;

export const NAMES: Readonly<Record<string, readonly string[]>> = generated.names;

export const EVENTS: readonly string[] = generated.names.events;

export const SERVER_KEYS = Object.keys(generated.types.server.keys);

/** The dotted paths of the maps with fixed keys that lie inside this type. */
export function sectionsIn(type: Type | undefined, prefix = ''): string[] {
  if (typeof type !== 'object' || !('keys' in type)) return [];
  return Object.entries(type.keys).flatMap(([key, inner]) => {
    const map = typeof inner === 'object' && 'forgiving' in inner ? inner.forgiving : inner;
    return typeof map === 'object' && 'keys' in map
      ? [prefix + key, ...sectionsIn(map, `${prefix}${key}.`)]
      : [];
  });
}
