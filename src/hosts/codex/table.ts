import type { Struct, Table } from '../table.js';
import generated from './generated.json' with { type: 'json' };

const config: Struct = generated.types.config;

/** An agent is a layer of settings with three more keys. */
const agent: Struct = {
  keys: { ...config.keys, name: 'string', description: 'string', nickname_candidates: { list: 'string' } },
};

export const table: Table = { ...generated, types: { ...generated.types, agent } };

export const { events: EVENTS, hookTools: HOOK_TOOLS, ignoredInProject: USER_ONLY_KEYS } = generated.names;

export const SERVER_KEYS = Object.keys(generated.types.server.keys);

/** The tables whose keys we do not read. The last three have no type in the table, since a project cannot set them. */
export const UNREAD_TABLES = Object.entries(config.keys)
  .flatMap(([key, type]) =>
    key !== 'hooks' && typeof type === 'object' && 'record' in type && type.record === 'any' ? key : [],
  )
  .concat('model_providers', 'otel', 'profiles');
