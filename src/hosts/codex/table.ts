import type { Struct, Table } from '../table.js';
import generated from './generated.json' with { type: 'json' };

const config: Struct = generated.types.config;

/** An agent is a layer of settings with three more keys. Unlike the settings, it may have no other. */
const agent: Struct = {
  keys: { ...config.keys, name: 'string', description: 'string', nickname_candidates: { list: 'string' } },
  closed: true,
};

export const table: Table = { ...generated, types: { ...generated.types, agent } };

export const { events: EVENTS, hookTools: HOOK_TOOLS, ignoredInProject: USER_ONLY_KEYS } = generated.names;

export const SERVER_KEYS = Object.keys(generated.types.server.keys);
