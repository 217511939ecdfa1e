// Cursor's rule files are left out: most of them are not YAML, and they neither grant nor restrict.
import { FILE_START, type Remark, type Span } from '../../core/diagnostics/fault.js';
import { findPair } from '../../core/header/tree.js';
import type { Host, Inspection, Metadata } from '../host.js';
import { caution, FOREIGN_AGENT_KEYS, foreignKeys } from '../inspections.js';
import { byFile, byHeaderOr } from '../naming.js';
import { cursorAgent } from './profiles.js';

const FLAGS = ['readonly', 'is_background', 'background', 'force-default-model'];

/** The host reads no YAML. It splits each line at a colon, ignores indentation and the key's case, and keeps the last. */
const misreadFlags: Inspection = ({ document: { text, header, root }, values, failedKeys }) => {
  const lines = new Map<string, Span & { readonly isTrue: boolean }>();
  for (const { 0: line, 1: key = '', 2: value = '', index } of text
    .slice(header?.start, header?.end ?? 0)
    .matchAll(/^([^:\r\n]*):(.*)/gm)) {
    const start = (header?.start ?? 0) + index;
    lines.set(key.trim().toLowerCase(), {
      start,
      end: start + line.length,
      isTrue: value.trim().toLowerCase() === 'true',
    });
  }
  return FLAGS.flatMap((field): Remark[] => {
    const line = lines.get(field);
    if (failedKeys.includes(field) || (line?.isTrue ?? false) === (values[field] ?? false)) return [];
    const outcome =
      field === 'readonly' && !line?.isTrue
        ? 'this agent can write'
        : `it takes "${field}" as ${line?.isTrue ?? false}`;
    return [
      {
        at: line ?? findPair(root, field)?.value,
        field,
        expected: `one line for the key, as in "${field}: true", with nothing else on it`,
        hint: `The host reads line by line, keeping quotes and comments, and ignoring indentation and capitals. So ${outcome}.`,
      },
    ];
  });
};

const withoutHeaderOrBody: Inspection = ({ document: { text, header, bodyStart }, role: { path = '' } }) =>
  (header && text.slice(bodyStart).trim() !== '') || /(^|\/)readme\.md$/i.test(path)
    ? []
    : [
        {
          at: FILE_START,
          expected: 'a header and a body',
          hint: 'The host drops an agent that lacks either.',
        },
      ];

const toolsAsList = caution('tools', ({ kind }) => kind === 'list', {
  expected: 'one string, with commas between the tools',
  hint: 'The host reads no YAML list. Use "readonly" to keep the agent from writing.',
});

const blockDescription = caution(
  'description',
  ({ start, end }, { document }) => document.text.slice(start, end).includes('\n'),
  {
    expected: 'a description on one line',
    hint: 'The host reads only what stands on the line of the key.',
  },
);

/** The tools are a set. It is not known that they are enforced, so any other change to them is for review. */
function effective({ tools, readonly, ...rest }: Metadata): Metadata {
  return {
    ...rest,
    ...(readonly === true && { readonly }),
    ...(tools !== undefined && { tools: Array.isArray(tools) ? [...new Set(tools)].sort() : tools }),
  };
}

export const cursor: Host<'cursor'> = {
  name: 'cursor',
  title: 'Cursor',
  sources: [
    'Read and run: the header reader in @cursor/sdk 1.5.3, on 2026-12-26.',
    'Unconfirmed: that the editor reads alike, and the list of other files that carry authority.',
  ],
  readings: [
    {
      profile: cursorAgent,
      effective,
      remarks: {
        'host-misreads': [misreadFlags],
        'not-loaded': [withoutHeaderOrBody],
        'ignored-field': [
          toolsAsList,
          blockDescription,
          foreignKeys(FOREIGN_AGENT_KEYS, 'It restricts nothing here. Use "readonly".'),
        ],
      },
    },
  ],
  homes: ['.cursor'],
  roots: [
    {
      path: 'agents',
      kind: 'agent',
      profile: cursorAgent,
      holds: /\.(mdc?|markdown)$/i,
      nameOf: byHeaderOr(byFile),
    },
  ],
  fallbacks: [],
  carriers: [
    { path: '**/.cursor/mcp.json', does: 'starts servers' },
    { path: '**/.cursor/hooks.json', does: 'runs hooks' },
    {
      path: '**/.cursor/{cli,environment,permissions,sandbox,settings}.json',
      does: 'sets permissions or the environment',
    },
    { path: '**/.claude/settings{,.local}.json', does: 'runs hooks' },
  ],
  runKeys: ['hooks', 'mcpServers', 'command', 'args'],
};
