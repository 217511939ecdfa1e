import type { Table } from '../table.js';
import generated from './generated.json' with { type: 'json' };

export const table: Table = generated;

export const EVENTS: readonly string[] = generated.names.events;
