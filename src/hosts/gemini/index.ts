import * as D from '../../core/decoders/index.js';
import { FILE_START } from '../../core/diagnostics/fault.js';
import { CAPITAL_SUFFIX } from '../file-names.js';
import type { Host, Inspection, Metadata, Root } from '../host.js';
import { jsYamlMisreadings } from '../js-yaml.js';
import { byHeader } from '../naming.js';
import { geminiAgent, isRemote } from './profiles.js';

const byteOrderMark: Inspection = ({ document: { text, header } }) =>
  header && text.startsWith('\uFEFF')
    ? [
        {
          at: FILE_START,
          expected: 'no byte order mark',
          hint: 'The host finds no header after one, and refuses the file. Save it as UTF-8 without a BOM.',
          fix: [{ start: 0, end: 1, text: '' }],
        },
      ]
    : [];

function effective(metadata: Metadata): Metadata {
  const { tools, ...rest } = metadata;
  const isLimited = Array.isArray(tools) && !tools.includes('*');
  return isRemote(metadata)
    ? metadata
    : { max_turns: 30, timeout_mins: 10, ...rest, ...(isLimited && { tools }) };
}

/** A name that starts with `_` is left out on purpose. */
const agents: Root = {
  path: 'agents',
  kind: 'agent',
  profile: geminiAgent,
  holds: /^(?!_)[^/]*\.md$/i,
  skips: [CAPITAL_SUFFIX],
  nameOf: byHeader,
};

const nestedAgents: Root = {
  ...agents,
  holds: /^(?!_)[^/]*\/.*\.md$/is,
  skips: [{ when: /^/, because: 'Agents are not loaded from subfolders.' }],
  optional: true,
};

export const gemini: Host<'gemini'> = {
  name: 'gemini',
  title: 'Gemini CLI',
  sources: [
    'Read: the agent loader and the tool names of 0.61.0 (2026-09-23).',
    'Run: that loader, offline, on 2026-12-26.',
  ],
  readings: [
    {
      profile: geminiAgent,
      effective,
      onRefusal: 'As it is, the host refuses the file.',
      remarks: { 'host-misreads': [byteOrderMark, ...jsYamlMisreadings('It then refuses the file.')] },
    },
  ],
  homes: ['.gemini'],
  roots: [agents, nestedAgents],
  fallbacks: [],
  carriers: [
    { path: '**/.gemini/settings.json', does: 'sets tools, hooks and servers' },
    { path: '**/.gemini/commands/**/*.toml', does: 'can run commands' },
    { path: '**/.gemini/policies/*.toml', does: 'sets permissions' },
    { path: '**/.gemini/{.env,sandbox*}', does: 'sets the environment or the sandbox' },
  ],
  runKeys: [
    'hooks',
    'mcp_servers',
    'mcpServers',
    'auth',
    'command',
    'args',
    'discoveryCommand',
    'callCommand',
  ],
  riskiest: ['run_shell_command'],
  plugins: {
    manifests: [
      {
        path: 'gemini-extension.json',
        reader: () =>
          D.map(D.struct({ name: D.string }), ({ name }) => [{ name, paths: [], inline: [], replaces: [] }]),
        descriptive: ['version', 'description'],
      },
    ],
    roots: [agents],
    carriers: [
      { path: 'hooks/hooks.json', does: 'runs hooks' },
      { path: 'commands', does: 'can run commands' },
      { path: 'policies', does: 'sets permissions' },
    ],
  },
};
