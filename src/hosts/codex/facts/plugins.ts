// What Codex leaves out of a plugin. Many plugins are written for Claude Code first, and share its files.
import { childPath } from '../../../core/file-tree.js';
import { childOf } from '../../../core/header/tree.js';
import type { ExampleFiles, Fact } from '../../fact.js';
import { hooksOf } from '../../hooks/read.js';
import * as S from '../../hooks/scripts.js';
import { textAt } from '../../manifests.js';
import { BYTE_ORDER_MARK, NO_HOOKS } from '../../mistakes.js';
import { atFile, atKey, someBelow } from '../../places.js';
import { type Reading, sourceAt } from '../../reader.js';
import { atServer, pairsIn } from '../../servers.js';
import { RUN } from '../evidence.js';
import { BLOCKS, guardWith, inProject, isGuarded, pluginWith } from '../examples.js';
import { hooksFile } from '../hooks.js';
import { hookSourcesOf, manifest, servers } from '../plugin.js';

/** A manifest in the Agent Plugins format takes the place of Codex's own. It names hooks only in its part for Codex. */
function hasOtherManifest(reading: Reading): boolean {
  const { home } = reading.role;
  const root =
    home?.plugin === undefined
      ? undefined
      : sourceAt(reading, childPath(home.folder, 'plugin.json'), 'json')?.root;
  const own = pairsIn(root && childOf(root, 'extensions')).find(({ key }) => key === 'com.openai');
  const namesHooks = pairsIn(own?.value).some(({ key }) => key === 'hooks');
  return textAt(root, '$schema')?.startsWith('https://agent-plugins.org/') === true && !namesHooks;
}

function guarding(command = BLOCKS, path = 'hooks/hooks.json'): ExampleFiles {
  return { [path]: { hooks: guardWith({ command }) }, 'guard.sh': `#!/bin/sh\n${BLOCKS}\n` };
}

function against(
  bad: readonly ExampleFiles[],
  good = pluginWith(guarding('"$CLAUDE_PLUGIN_ROOT"/guard.sh')),
) {
  return { bad, good, trial: isGuarded({ plugin: 'kit' }) };
}

function withTopManifest(more: object): ExampleFiles {
  const $schema = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json';
  return pluginWith({ ...guarding(), 'plugin.json': { $schema, name: 'kit', ...more } });
}

function noServer(...bad: readonly object[]) {
  const serving = (file: object) =>
    pluginWith({ '.mcp.json': file, 'start.sh': '#!/bin/sh\nexec notes-server\n' });
  return {
    bad: bad.map(serving),
    good: serving({ mcpServers: { notes: { command: 'sh', args: ['./start.sh'], cwd: '.' } } }),
    trial: inProject({ serverTools: ['find', 'save'] }, { plugin: 'kit' }),
  };
}

export const pluginFacts: readonly Fact[] = [
  {
    id: 'bom-voids-plugin',
    seen: RUN,
    in: [manifest],
    ...BYTE_ORDER_MARK,
    code: 'invalid-manifest',
    message: 'The manifest starts with a byte order mark.',
    happens: 'the plugin does not load',
    examples: () =>
      against([pluginWith({ ...guarding(), '.codex-plugin/plugin.json': '\uFEFF{ "name": "kit" }' })]),
  },
  {
    id: 'other-manifest-turns-hooks-off',
    seen: RUN,
    in: [hooksFile],
    code: 'not-loaded',
    effect: 'loses-restriction',
    happens: NO_HOOKS,
    when: atFile((reading) => {
      const hooks = hasOtherManifest(reading) ? hooksOf(reading) : [];
      return (
        hooks.length > 0 && { effect: hooks.some(({ isGuard }) => isGuard) ? undefined : 'may-lose-file' }
      );
    }),
    message:
      'The plugin has a plugin.json at its top in the Agent Plugins format, which does not name these hooks.',
    remedy: 'Give their path there as "hooks", under "extensions" and "com.openai".',
    examples: () =>
      against(
        [withTopManifest({})],
        withTopManifest({ extensions: { 'com.openai': { hooks: './hooks/hooks.json' } } }),
      ),
  },
  {
    id: 'path-of-hooks-needs-a-dot',
    seen: RUN,
    in: [manifest],
    code: 'invalid-manifest',
    effect: 'loses-restriction',
    when: (reading) =>
      hookSourcesOf(reading)
        .filter(
          (at) =>
            at.kind === 'scalar' &&
            typeof at.value === 'string' &&
            /^(?!\.\/|hooks\/hooks\.json$)/.test(at.value),
        )
        .map((at) => ({ at, field: 'hooks' })),
    message: 'This path does not start with "./".',
    happens: 'the hooks in that file never run',
    remedy: 'Start it with "./".',
    examples: () =>
      against(
        [pluginWith(guarding(BLOCKS, 'own.json'), { hooks: 'own.json' })],
        pluginWith(guarding(BLOCKS, 'own.json'), { hooks: './own.json' }),
      ),
  },
  {
    id: 'inline-hooks-are-a-whole-file',
    seen: RUN,
    code: 'unknown-field',
    effect: 'loses-file',
    message:
      'Hooks in a manifest need a second "hooks" around their events, which in Claude Code they must not have.',
    examples: () =>
      against([pluginWith({}, { hooks: guardWith() })], pluginWith({}, { hooks: { hooks: guardWith() } })),
  },
  {
    id: 'relative-path-misses-plugin',
    seen: RUN,
    in: [hooksFile],
    ...S.PATH_IS_RELATIVE_TO_PLUGIN,
    examples: () => against([pluginWith(guarding('./guard.sh'))]),
  },
  {
    id: 'server-gets-no-plugin-root',
    seen: RUN,
    in: [servers],
    code: 'invalid-settings',
    effect: 'may-lose-file',
    when: atServer(servers.serversOf, ({ value }) => {
      const words = pairsIn(value).filter(({ key }) => key === 'command' || key === 'args');
      return words.some((word) =>
        someBelow(
          word.value,
          (node) => node.kind === 'scalar' && /^\$\{(\w+_)?PLUGIN_ROOT\}/.test(node.text),
        ),
      );
    }),
    message: "This server's path starts with a variable for the plugin's folder.",
    happens: 'that is not filled in, so the server does not start',
    remedy: 'Give Codex a file of servers of its own, with a relative path and "cwd": ".".',
    examples: () =>
      noServer(
        { mcpServers: { notes: { command: `$\{CLAUDE_PLUGIN_ROOT}/start.sh` } } },
        { notes: { command: 'sh', args: [`$\{PLUGIN_ROOT}/start.sh`] } },
      ),
  },
  {
    id: 'servers-stand-under-camel-case',
    summary: 'In a plugin, "mcp_servers" or "servers" is taken for the name of one server, so none starts.',
    seen: RUN,
    in: [servers],
    code: 'invalid-settings',
    effect: 'loses-file',
    when: atKey(
      ['mcp_servers', 'servers'],
      (value, { source }) =>
        !childOf(source.root, 'mcpServers') && pairsIn(value).every((pair) => pair.value.kind === 'map'),
    ),
    message: 'In a plugin, Codex takes this key for the name of one server, so none of these starts.',
    remedy: 'Write "mcpServers".',
    examples: () => noServer({ mcp_servers: { notes: { command: 'notes-server' } } }),
  },
];
