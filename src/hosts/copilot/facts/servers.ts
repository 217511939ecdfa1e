// The servers that Copilot drops, and the limits on them that it ignores.
import { run } from '../../../core/decoders/core.js';
import * as D from '../../../core/decoders/index.js';
import { faultsOf } from '../../../core/diagnostics/fault.js';
import { childPath } from '../../../core/file-tree.js';
import { childOf } from '../../../core/header/tree.js';
import type { Fact } from '../../fact.js';
import { fromTable } from '../../from-table.js';
import { BYTE_ORDER_MARK, ignoredKeys } from '../../mistakes.js';
import { atFile } from '../../places.js';
import { describeRefusal, jsonRemedy, REWRITE_VALUE } from '../../refusals.js';
import { atServer, ignoredLimits, pairsIn } from '../../servers.js';
import { inProject, notes, RUN } from '../examples.js';
import table from '../generated.json' with { type: 'json' };
import { CLI } from '../programs.js';
import { editorServers, servers } from '../settings.js';

const local = fromTable({ name: 'copilot-server', table, type: 'localServer' }).decoder;

/** The schema is that of its API. In a file it takes one more type, and a switch. */
const remote = fromTable({
  name: 'copilot-server',
  table,
  type: 'remoteServer',
  meanings: { type: (generated) => D.union(generated, D.literal('streamable-http')) },
}).decoder;

const switched = D.struct({ disabled: D.boolean });

const BOTH_TOOLS = { serverTools: ['notes-find', 'notes-save'] };

export const serverFacts: readonly Fact[] = [
  {
    id: 'servers-file-is-strict-json',
    seen: RUN,
    code: 'invalid-settings',
    effect: 'loses-file',
    message: 'A comment or a trailing comma costs every server in the file.',
    examples: () => ({
      bad: { '.github/mcp.json': '{ "mcpServers": { "notes": { "command": "notes-server" }, } }' },
      good: { '.github/mcp.json': { notes: { command: 'notes-server' } } },
      trial: inProject(BOTH_TOOLS),
    }),
  },
  {
    id: 'byte-order-mark-voids-servers',
    seen: RUN,
    in: [servers],
    ...BYTE_ORDER_MARK,
    program: CLI,
    happens: servers.onRefusal.happens,
    examples: () => ({
      bad: { '.github/mcp.json': `\uFEFF${JSON.stringify(notes()['.github/mcp.json'])}` },
      good: notes(),
      trial: inProject(BOTH_TOOLS),
    }),
  },
  {
    id: 'malformed-server-is-skipped',
    seen: RUN,
    in: [servers],
    code: 'invalid-settings',
    effect: 'loses-file',
    program: CLI,
    happens: 'this server never starts',
    when: atServer(servers.serversOf, ({ key, value }, { text }) => {
      if (key === 'servers' && !childOf(value, 'command') && !childOf(value, 'url'))
        return {
          message: 'The key "servers" is for VS Code.',
          remedy: 'Write "mcpServers".',
          happens: servers.onRefusal.happens,
        };
      const types = [childOf(value, 'url') && !childOf(value, 'command') ? remote : local, switched];
      const [fault] = types.flatMap((type) => faultsOf(run(type, value)));
      return (
        fault && { at: fault.at, message: describeRefusal(fault, value), remedy: jsonRemedy(fault, text) }
      );
    }),
    message: 'A server has a value of the wrong type.',
    remedy: REWRITE_VALUE,
    examples: () => ({
      bad: [
        ...[{ tools: '*' }, { env: { LEVEL: 1 } }, { type: 'ws' }, { disabled: 'false' }].map((keys) =>
          notes(keys),
        ),
        { '.github/mcp.json': { servers: { notes: { command: 'notes-server' } } } },
      ],
      good: notes({ type: 'stdio', tools: ['*'] }),
      trial: inProject(BOTH_TOOLS),
    }),
  },
  {
    id: 'server-has-own-limits',
    seen: RUN,
    in: [servers],
    ...ignoredLimits(
      servers.serversOf,
      ['tools', 'excludeTools', 'disabled'],
      'Write "tools", "excludeTools" or "disabled".',
    ),
    examples: () => ({
      bad: [
        { allowedTools: ['find'] },
        { includeTools: ['find'] },
        { disabledTools: ['save'] },
        { enabled: false },
      ].map((keys) => notes(keys)),
      good: notes({ tools: ['find'], allowedTools: ['find'] }),
      trial: inProject({ serverTools: ['notes-find'] }),
    }),
  },
  {
    id: 'one-file-of-servers',
    summary: 'Copilot CLI ignores .github/mcp.json if there is a .mcp.json.',
    seen: RUN,
    in: [servers],
    code: 'not-loaded',
    effect: 'may-lose-file',
    program: CLI,
    happens: 'only that file applies',
    when: atFile(
      ({ tree, role: { path = '', project = '' } }) =>
        path.endsWith('/.github/mcp.json') && tree?.resolve(childPath(project, '.mcp.json')).kind === 'file',
    ),
    message: 'The project has a .mcp.json too.',
    remedy: 'Move these servers into it.',
    examples: () => ({
      bad: { ...notes(), '.mcp.json': { mcpServers: {} } },
      good: notes({}, '.mcp.json'),
      trial: inProject(BOTH_TOOLS),
    }),
  },
  {
    id: 'editor-has-own-key',
    seen: { how: 'read', version: '1.148', source: "VS Code's docs on servers" },
    in: [editorServers],
    ...ignoredKeys(
      ['mcpServers'],
      'by VS Code, so none of these servers starts',
      (_, value) => pairsIn(value).length > 0,
    ),
    remedy: 'Write "servers".',
    examples: () => ({
      bad: notes({}, '.vscode/mcp.json'),
      good: {
        '.vscode/mcp.json': '// For the team.\n{ "servers": { "notes": { "command": "notes-server" } } }',
      },
    }),
  },
];
