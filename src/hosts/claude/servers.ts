// `.mcp.json`, in a project or in a plugin.
import { serversIn } from '../../authority/programs.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childOf, type MapNode, type Pair } from '../../core/header/tree.js';
import * as F from '../fields.js';
import type { Reader } from '../reader.js';

/** The servers of a file that has no outer `mcpServers`, which only a plugin may leave out. */
export function bareServers(root: MapNode): MapNode {
  const pairs = childOf(root, 'mcpServers') ? [] : root.pairs.filter(({ value }) => value.kind === 'map');
  return { ...root, pairs };
}

export function serversOf(root: MapNode): readonly Pair[] {
  const inner = childOf(root, 'mcpServers');
  return (inner?.kind === 'map' ? inner : bareServers(root)).pairs;
}

/** The profile takes any server, since a malformed one costs only itself. */
export const servers: Reader = {
  profile: defineProfile({
    name: 'claude-servers',
    fields: { mcpServers: F.holding('servers', F.jsonMap), $schema: F.descriptive(D.json) },
  }),
  format: 'json',
  ignoresUnknownKeys: true,
  onRefusal: { code: 'invalid-settings', happens: 'none of these servers starts' },
  capabilities: (reading) => serversIn(bareServers(reading.source.root), 'mcpServers'),
};
