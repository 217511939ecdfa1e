import type { Table } from '../table.js';
import generated from './generated.json' with { type: 'json' };

export const table: Table = generated;

export const EVENTS: readonly string[] = generated.names.events;

/** By event: the closed list of values on which its matcher is tried. */
const { events: _, ...matched } = generated.names;
export const MATCHED_VALUES: Readonly<Record<string, readonly string[]>> = matched;
