import type { Table } from '../table.js';
import generated from './generated.json' with { type: 'json' };

export const table: Table = generated;

export const NAMES: Readonly<Record<string, readonly string[]>> = generated.names;

export const EVENTS: readonly string[] = generated.names.events;

export const SERVER_KEYS = Object.keys(generated.types.server.keys);
