// `.mcp.json`, and the names under which a plugin's servers offer their tools.
import { serversIn } from '../../authority/programs.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import type { Problem } from '../../core/diagnostics/fault.js';
import { childPath } from '../../core/file-tree.js';
import { childOf, type MapNode, type Pair } from '../../core/header/tree.js';
import { judgeItems } from '../../core/near-miss/tool-lists.js';
import * as F from '../fields.js';
import type { Home } from '../host.js';
import { CLAUDE_MANIFEST } from '../manifests.js';
import { type Check, nodeAt, type Reader, type Reading, sourceAt } from '../reader.js';

const remote = D.struct({ type: D.required(D.string), url: D.required(D.string) });
const local = D.struct({ command: D.required(D.string), args: D.array(D.string) });

/** A server is started by its command, or reached at its URL. */
export const server = D.union(local, remote);

const profile = defineProfile({
  name: 'claude-servers',
  fields: { mcpServers: F.holding('servers', F.jsonMap), $schema: F.descriptive(D.json) },
});

/** The servers of a file that has no outer `mcpServers`. */
function bareServers({ source: { root } }: Pick<Reading, 'source'>): MapNode {
  const pairs = childOf(root, 'mcpServers') ? [] : root.pairs.filter(({ value }) => value.kind === 'map');
  return { ...root, pairs };
}

function serversOf(file: Pick<Reading, 'source'>): readonly Pair[] {
  const inner = childOf(file.source.root, 'mcpServers');
  return (inner?.kind === 'map' ? inner : bareServers(file)).pairs;
}

const droppedServers: Check = (reading) => {
  const [bare] = reading.role.home?.plugin === undefined ? bareServers(reading).pairs : [];
  if (bare) {
    const message = 'No server starts, because a project\'s servers must stand under "mcpServers".';
    // Beside skills or commands, the folder may be a plugin that needs no manifest, and there this form works.
    const beside = reading.tree?.list(reading.tree.resolve(reading.role.project ?? '/').real);
    const mayBePlugin = beside?.ok && ['skills', 'commands', 'agents'].some((name) => beside.value.has(name));
    return mayBePlugin
      ? []
      : [
          {
            code: 'invalid-settings',
            at: bare.keyAt,
            message,
            hint: 'Wrap them in { "mcpServers": { … } }.',
          },
        ];
  }
  return serversOf(reading)
    .filter(({ value }) => !childOf(value, 'command') && !childOf(value, 'type'))
    .map(({ keyAt }) => ({
      code: 'invalid-settings',
      at: keyAt,
      field: nodeAt(reading, 'mcpServers') && 'mcpServers',
      message: 'This server does not start, because it has neither a "command" nor a "type".',
      hint: 'Beside a "url", add "type": "http".',
    }));
};

export const servers: Reader = {
  profile,
  format: 'json',
  ignoresUnknownKeys: true,
  onRefusal: { code: 'invalid-settings', happens: 'none of these servers starts' },
  capabilities: (reading) => serversIn(bareServers(reading), 'mcpServers'),
  checks: [droppedServers],
};

const namesByPlugin = new WeakMap<Home, readonly string[]>();

function serversOfPlugin(home: Home, reading: Reading): readonly string[] {
  const names =
    namesByPlugin.get(home) ??
    ['.mcp.json', CLAUDE_MANIFEST].flatMap((path) => {
      const source = sourceAt(reading, childPath(home.folder, path), 'json');
      const hasServers = source && (path === '.mcp.json' || childOf(source.root, 'mcpServers'));
      return hasServers ? serversOf({ source }).map(({ key }) => key) : [];
    });
  namesByPlugin.set(home, names);
  return names;
}

/** A plugin's own server is known only under the plugin's prefix. */
export function unprefixedServer(text: string, reading: Reading): Problem | undefined {
  const { home } = reading.role;
  const name = /^\^?mcp__(?!plugin_)((?:(?!__)[\w-])+)/.exec(text)?.[1];
  if (name === undefined || home?.plugin === undefined || text.includes('mcp__plugin_')) return undefined;
  if (!serversOfPlugin(home, reading).slice(0, 1000).includes(name)) return undefined;
  return {
    expected: "the plugin's prefix before the name of its server",
    message:
      "This matches no tool of the plugin's own server, because Claude Code puts the plugin's name before those.",
    hint: 'Write mcp__plugin_PLUGIN_SERVER__TOOL.',
  };
}

export const unprefixedTools: Check = (reading) =>
  reading.role.home?.plugin === undefined
    ? []
    : judgeItems(reading, ({ tool }, { denies, items }) => {
        const problem = unprefixedServer(tool, reading);
        // Authors often list both names, for a user who has set the server up without the plugin.
        const hasBoth = (): boolean =>
          items.slice(0, 1000).some(({ text }) => text.startsWith('mcp__plugin_'));
        return problem && !hasBoth() ? { ...problem, loses: denies ? 'restriction' : undefined } : undefined;
      }).map((problem) => ({ ...problem, code: 'ineffective-rule' }));
