// Servers and monitors that Claude Code does not start.
import { run } from '../../../core/decoders/core.js';
import { faultsOf } from '../../../core/diagnostics/fault.js';
import { childPath } from '../../../core/file-tree.js';
import { childOf, type Pair } from '../../../core/header/tree.js';
import type { Fact, Match } from '../../fact.js';
import { fromTable } from '../../from-table.js';
import { BYTE_ORDER_MARK } from '../../mistakes.js';
import { nodeAt, type Reading } from '../../reader.js';
import { describeRefusal, jsonRemedy, REWRITE_VALUE } from '../../refusals.js';
import { RUN } from '../evidence.js';
import { inProject, pluginWith } from '../examples.js';
import { monitors, NO_MONITORS } from '../manifest.js';
import { asPlugin, LANGUAGE_SERVER, MONITOR } from '../plugin-examples.js';
import { bareServers, servers, serversOf } from '../servers.js';
import { table } from '../table.js';

const server = fromTable({ name: 'claude-server', table, type: 'server' }).decoder;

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

const isInProject = ({ role }: Reading): boolean => role.home?.plugin === undefined;

/** The first server of a project's file that lacks the outer key. */
function unwrappedServer(reading: Reading): Pair | undefined {
  return isInProject(reading) ? bareServers(reading.source.root).pairs[0] : undefined;
}

function malformed({ keyAt, value }: Pair, { text }: Reading): Match[] {
  // Text among the servers is a comment.
  if (value.kind !== 'map') return [];
  if (!childOf(value, 'command') && !childOf(value, 'type')) {
    const message = 'This server has neither a "command" nor a "type".';
    return [{ at: keyAt, message, remedy: 'If it has a "url", add "type": "http".' }];
  }
  return faultsOf(run(server, value))
    .slice(0, 1)
    .map((fault) => ({
      at: fault.at,
      expected: fault.expected,
      message: describeRefusal(fault, value),
      remedy: jsonRemedy(fault, text),
    }));
}

const NOTES = { command: 'notes-server' };
const startsNotes = () => inProject({ isSent: true }, { sent: 'mcp__notes__' });

export const serverFacts: readonly Fact[] = [
  {
    id: 'servers-need-their-outer-key',
    seen: RUN,
    in: [servers],
    code: 'invalid-settings',
    effect: 'loses-file',
    when: (reading) => {
      const first = unwrappedServer(reading);
      return first && !mayBePlugin(reading) ? [{ at: first.keyAt }] : [];
    },
    message:
      'Claude Code starts none of these servers, because in a project they must be under "mcpServers".',
    remedy: 'Wrap them in { "mcpServers": { … } }.',
    examples: () => ({
      bad: { '.mcp.json': { notes: NOTES } },
      good: { '.mcp.json': { mcpServers: { notes: NOTES } } },
      trial: startsNotes(),
    }),
  },
  {
    id: 'malformed-server-is-skipped',
    seen: RUN,
    in: [servers],
    code: 'invalid-settings',
    effect: 'loses-file',
    when: (reading) => {
      const pairs = unwrappedServer(reading) ? [] : serversOf(reading.source.root);
      const matches = pairs.flatMap((pair) => malformed(pair, reading));
      const isCertain = matches.length === 0 || !isInProject(reading) || !mayBePlugin(reading);
      const field = nodeAt(reading, 'mcpServers') && 'mcpServers';
      return matches.map((match) => ({ ...match, field, effect: isCertain ? undefined : 'may-lose-file' }));
    },
    message: 'A server has a wrong value, or a "type" that the host does not know.',
    happens: 'this server does not start',
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: [{ type: 'local' }, { args: '--quiet' }, { env: { PORT: 80 } }].map((keys) => ({
        '.mcp.json': { mcpServers: { notes: { ...NOTES, ...keys } } },
      })),
      good: { '.mcp.json': { mcpServers: { notes: { ...NOTES, type: 'stdio', args: ['--quiet'] } } } },
      trial: startsNotes(),
    }),
  },
  {
    id: 'malformed-language-server-voids-its-file',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'One malformed language server in .lsp.json, even with only an unknown key, stops all of them.',
    examples: () => ({
      bad: [
        { go: LANGUAGE_SERVER, zig: { command: 'true' } },
        { go: { ...LANGUAGE_SERVER, languages: ['go'] } },
        { lspServers: { go: LANGUAGE_SERVER } },
      ].map((content) => pluginWith({ '.lsp.json': content })),
      good: pluginWith({ '.lsp.json': { go: LANGUAGE_SERVER } }),
      trial: inProject({ isSent: true }, { plugin: 'kit', sent: '"name":"LSP"' }),
    }),
  },
  {
    id: 'malformed-monitor-voids-its-file',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message:
      'A file of monitors is a list. One that is malformed, or has the name of another, stops all of them.',
    examples: () => ({
      bad: [MONITOR, [{ ...MONITOR, description: undefined }], [MONITOR, MONITOR]].map((content) =>
        pluginWith({ 'monitors/monitors.json': content }),
      ),
      good: pluginWith({ 'monitors/monitors.json': [MONITOR] }),
      trial: asPlugin({ hasErrors: false }),
    }),
  },
  {
    id: 'byte-order-mark-voids-monitors',
    seen: RUN,
    in: [monitors],
    ...BYTE_ORDER_MARK,
    happens: NO_MONITORS,
    examples: () => ({
      bad: pluginWith({ 'monitors/monitors.json': `\uFEFF${JSON.stringify([MONITOR])}` }),
      good: pluginWith({ 'monitors/monitors.json': [MONITOR] }),
      trial: asPlugin({ hasErrors: false }),
    }),
  },
];
