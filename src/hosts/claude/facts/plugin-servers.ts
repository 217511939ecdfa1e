// The tools of a plugin's own servers are named `mcp__plugin_PLUGIN_SERVER__TOOL`, and match no shorter name.
import { joinPath } from '../../../core/file-tree.js';
import { childOf } from '../../../core/header/tree.js';
import type { Fact, Match } from '../../fact.js';
import { atMatcher } from '../../hooks/matchers.js';
import { atHook, lossAt } from '../../hooks/read.js';
import type { Home } from '../../host.js';
import { CLAUDE_MANIFEST, innerPath, pathsUnder } from '../../manifests.js';
import { atToolRule } from '../../places.js';
import { type Reading, sourceAt } from '../../reader.js';
import { pluginAgent, skill } from '../definitions.js';
import { RUN } from '../evidence.js';
import { definition, groupsWith, inProject, pluginWith } from '../examples.js';
import { runsHooks, TOOL_EVENTS } from '../hooks.js';
import { serversOf } from '../servers.js';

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

function isUnprefixed(text: string, reading: Reading): boolean {
  const { home } = reading.role;
  const name = /^\^?mcp__(?!plugin_)((?:(?!__)[\w-])+)/.exec(text)?.[1];
  if (name === undefined || home?.plugin === undefined || text.includes('mcp__plugin_')) return false;
  return serversOfPlugin(home, reading).has(name);
}

const expected = "the plugin's prefix before the name of its server";

const UNPREFIXED = {
  seen: RUN,
  code: 'ineffective-rule',
  effect: 'loses-restriction',
  message:
    "This does not match the plugin's own server, because Claude Code puts the plugin's name into the names of its tools.",
  remedy: "Change mcp__SERVER to mcp__plugin_PLUGIN_SERVER, where PLUGIN is the plugin's name.",
} as const;

function examplesWith(filesFor: (tool: string) => Record<string, string | object>, prompt?: string) {
  const [bad, good] = ['mcp__notes__save', 'mcp__plugin_kit_notes__save'].map((tool) =>
    pluginWith({ '.mcp.json': { mcpServers: { notes: { command: 'notes-server' } } }, ...filesFor(tool) }),
  );
  const options = { plugin: 'kit', prompt, call: { name: 'mcp__plugin_kit_notes__save' } };
  return { bad: bad ?? {}, good: good ?? {}, trial: inProject({ call: 'refused' }, options) };
}

const inMatcher = atMatcher(({ text }, { key, table, reading }): Match[] =>
  TOOL_EVENTS.includes(key) && isUnprefixed(text, reading) ? [{ expected, effect: lossAt(key, table) }] : [],
);

const inCondition = atHook('if', ({ handler, event: { key, table, reading } }) => {
  return (
    typeof handler.if === 'string' &&
    isUnprefixed(handler.if, reading) && { expected, effect: lossAt(key, table) }
  );
});

export const pluginServerFacts: readonly Fact[] = [
  {
    id: 'list-lacks-plugin-prefix',
    summary: "A list of tools misses the plugin's own server, unless the tool's name includes the plugin's.",
    ...UNPREFIXED,
    in: [skill, pluginAgent],
    when: atToolRule(({ tool }, { denies, items }, reading) => {
      if (!isUnprefixed(tool, reading)) return false;
      // Authors often list both names, for a user who has set the server up without the plugin.
      const hasBoth = items.slice(0, 1000).some(({ text }) => text.startsWith('mcp__plugin_'));
      return !hasBoth && { expected, effect: denies ? undefined : 'harmless' };
    }),
    examples: () =>
      examplesWith(
        (tool) => ({ 'skills/work/SKILL.md': definition(`description: A trial\ndisallowed-tools: ${tool}`) }),
        '/kit:work',
      ),
  },
  {
    id: 'hook-lacks-plugin-prefix',
    summary: "A matcher misses the plugin's own server, unless the tool's name includes the plugin's.",
    ...UNPREFIXED,
    in: runsHooks,
    when: (reading) => [...inMatcher(reading), ...inCondition(reading)],
    examples: () =>
      examplesWith((tool) => ({
        'hooks/hooks.json': { hooks: { PreToolUse: groupsWith({ command: 'exit 2' }, tool) } },
      })),
  },
];
