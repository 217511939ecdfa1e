// `.mcp.json`, in a project or in a plugin.
import { serversIn } from '../../authority/programs.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childPath } from '../../core/file-tree.js';
import { childOf, type MapNode, type Pair } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { type Check, nodeAt, type Reader, type Reading } from '../reader.js';

const remote = D.struct({ type: D.required(D.string), url: D.required(D.string) });
const local = D.struct({ command: D.required(D.string), args: D.array(D.string) });

/** A server is started by its command, or reached at its URL. */
export const server = D.union(local, remote);

const profile = defineProfile({
  name: 'claude-servers',
  fields: { mcpServers: F.holding('servers', F.jsonMap), $schema: F.descriptive(D.json) },
});

/** The servers of a file that has no outer `mcpServers`, which only a plugin may leave out. */
function bareServers(root: MapNode): MapNode {
  const pairs = childOf(root, 'mcpServers') ? [] : root.pairs.filter(({ value }) => value.kind === 'map');
  return { ...root, pairs };
}

export function serversOf(root: MapNode): readonly Pair[] {
  const inner = childOf(root, 'mcpServers');
  return (inner?.kind === 'map' ? inner : bareServers(root)).pairs;
}

/** The folder looks like a plugin, which may have no manifest or be another host's, and not like a project. */
function mayBePlugin({ tree, role: { project } }: Reading): boolean {
  const entries = project === undefined ? undefined : tree?.list(tree.resolve(project).real);
  const names = entries?.ok ? [...entries.value.keys()] : [];
  const hasManifest =
    names.some((name) => /^(plugin\.json|\.\w+-plugin)$/.test(name)) ||
    tree?.resolve(childPath(project ?? '/', '.github/plugin')).kind === 'folder';
  return (
    hasManifest ||
    (!names.includes('.claude') && names.some((name) => /^(skills|commands|agents)$/.test(name)))
  );
}

const droppedServers: Check = (reading) => {
  const { source, role } = reading;
  const isProject = role.home?.plugin === undefined;
  const [bare] = isProject ? bareServers(source.root).pairs : [];
  if (bare) {
    const message =
      'Claude Code starts none of these servers, because in a project they must be under "mcpServers".';
    const hint = 'Wrap them in { "mcpServers": { … } }.';
    return mayBePlugin(reading) ? [] : [{ code: 'invalid-settings', at: bare.keyAt, message, hint }];
  }
  const untyped = serversOf(source.root).filter(
    ({ value }) => value.kind === 'map' && !childOf(value, 'command') && !childOf(value, 'type'),
  );
  const severity = untyped.length > 0 && isProject && mayBePlugin(reading) ? 'warning' : 'error';
  const field = nodeAt(reading, 'mcpServers') && 'mcpServers';
  return untyped.map(({ keyAt }) => ({
    code: 'invalid-settings',
    at: keyAt,
    field,
    message: 'Claude Code does not start this server, because it has neither a "command" nor a "type".',
    hint: 'If it has a "url", add "type": "http".',
    severity,
  }));
};

export const servers: Reader = {
  profile,
  format: 'json',
  ignoresUnknownKeys: true,
  onRefusal: { code: 'invalid-settings', happens: 'none of these servers starts' },
  capabilities: (reading) => serversIn(bareServers(reading.source.root), 'mcpServers'),
  checks: [droppedServers],
};
