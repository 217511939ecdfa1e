// The tools of a plugin's own servers are named `mcp__plugin_PLUGIN_SERVER__TOOL`, and match no shorter name.
import type { Problem } from '../../core/diagnostics/fault.js';
import { joinPath } from '../../core/file-tree.js';
import { childOf } from '../../core/header/tree.js';
import { judgeItems } from '../../core/near-miss/tool-lists.js';
import type { Home } from '../host.js';
import { CLAUDE_MANIFEST, innerPath, pathsUnder } from '../manifests.js';
import { type Check, type Reading, sourceAt } from '../reader.js';
import { serversOf } from './servers.js';

const namesByPlugin = new WeakMap<Home, ReadonlySet<string>>();

/** Each is read and parsed. */
const MAX_SERVER_FILES = 10;

function serversOfPlugin(home: Home, reading: Reading): ReadonlySet<string> {
  const known = namesByPlugin.get(home);
  if (known) return known;
  const rootOf = (path: string) => sourceAt(reading, joinPath(home.folder, path), 'json')?.root;
  const manifest = rootOf(CLAUDE_MANIFEST);
  const paths = manifest
    ? pathsUnder(manifest, 'mcpServers').flatMap(({ text }) => innerPath(text) ?? [])
    : [];
  const files = ['.mcp.json', ...paths.slice(0, MAX_SERVER_FILES)].flatMap((path) => rootOf(path) ?? []);
  if (manifest && childOf(manifest, 'mcpServers')) files.push(manifest);
  const names = new Set(files.flatMap(serversOf).map(({ key }) => key));
  namesByPlugin.set(home, names);
  return names;
}

export function unprefixedServer(text: string, reading: Reading): Problem | undefined {
  const { home } = reading.role;
  const name = /^\^?mcp__(?!plugin_)((?:(?!__)[\w-])+)/.exec(text)?.[1];
  if (name === undefined || home?.plugin === undefined || text.includes('mcp__plugin_')) return undefined;
  if (!serversOfPlugin(home, reading).has(name)) return undefined;
  return {
    expected: "the plugin's prefix before the name of its server",
    message:
      "This does not match the plugin's own server, because Claude Code puts the plugin's name into the names of its tools.",
    hint: "Change mcp__SERVER to mcp__plugin_PLUGIN_SERVER, where PLUGIN is the plugin's name.",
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
        return problem && !hasBoth()
          ? { ...problem, loses: denies ? ('restriction' as const) : undefined }
          : undefined;
      }).map((problem) => ({ ...problem, code: 'ineffective-rule' }));
