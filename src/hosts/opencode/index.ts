import type { Host, Metadata, Root } from '../host.js';
import { caution, FOREIGN_AGENT_KEYS, foreignKeys } from '../inspections.js';
import { jsYamlMisreadings } from '../js-yaml.js';
import { byHeaderOr, byPath } from '../naming.js';
import { actionFor, mayUse, permissionRules } from './permissions.js';
import { opencodeAgent, opencodeCommand } from './profiles.js';
import { misspelledDenials, undoneRestrictions } from './restrictions.js';

const misreadings = jsYamlMisreadings('Its whole configuration then fails to load.');

const onRefusal = "With a value that it cannot take, the host's whole configuration fails to load.";

const wholeShell = caution(
  'permission',
  (_, { values }) => actionFor(permissionRules(values), 'bash', '*') === 'allow',
  {
    expected: 'a rule for the commands that are needed',
    hint: 'The host runs any other command without asking.',
  },
);

const OVERWRITTEN = { expected: 'this text in the body', hint: 'The host puts the body in its place.' };

function effectiveAgent(metadata: Metadata): Metadata {
  const { tools: _merged, maxSteps, steps = maxSteps, ...rest } = metadata;
  return { ...rest, ...(steps !== undefined && { steps }), permission: permissionRules(metadata) };
}

const nameOf = byHeaderOr(byPath('/'));

/** Each folder may be named in the singular or the plural. */
const roots: readonly Root[] = (
  [
    { path: 'agent', kind: 'agent', profile: opencodeAgent, holds: /\.md$/i, nameOf },
    { path: 'mode', kind: 'agent', profile: opencodeAgent, holds: /^[^/]*\.md$/i, nameOf },
    { path: 'command', kind: 'command', profile: opencodeCommand, holds: /\.md$/i, nameOf },
  ] as const
).flatMap((root) => [root, { ...root, path: `${root.path}s` }]);

export const opencode: Host<'opencode'> = {
  name: 'opencode',
  title: 'OpenCode',
  sources: ['Read: the loader in 1.19.6.', 'Run: 1.19.6, offline against a mock, on 2026-12-26.'],
  readings: [
    {
      profile: opencodeAgent,
      effective: effectiveAgent,
      mayUse,
      onRefusal,
      remarks: {
        'host-misreads': misreadings,
        'denies-nothing': [misspelledDenials],
        'broad-grant': [wholeShell],
        'ineffective-rule': [undoneRestrictions],
        'ignored-field': [
          caution('prompt', () => true, OVERWRITTEN),
          foreignKeys(FOREIGN_AGENT_KEYS, 'It restricts nothing here. Use "permission".'),
        ],
      },
    },
    {
      profile: opencodeCommand,
      onRefusal,
      commandsIn: (body) => Array.from(body.matchAll(/!`([^`]+)`/g), ([, command = '']) => command),
      remarks: {
        'host-misreads': misreadings,
        'ignored-field': [
          caution('template', () => true, OVERWRITTEN),
          foreignKeys(
            ['allowed-tools', 'tools', 'permission', 'permissions', ...FOREIGN_AGENT_KEYS],
            'A command has the permissions of its "agent", and this key changes none of them.',
          ),
        ],
      },
    },
  ],
  homes: ['.opencode'],
  roots,
  fallbacks: [],
  carriers: [
    { path: '**/opencode.{json,jsonc}', does: 'sets permissions, agents, servers and plugins' },
    { path: '**/.opencode/{plugin,plugins,tool,tools}/**', does: 'is code that the host runs' },
    { path: '**/.opencode/package.json', does: 'installs dependencies' },
  ],
  runKeys: ['mcp', 'plugin', 'lsp', 'formatter'],
  riskiest: ['bash', '*'],
};
