import { findPair } from '../../core/header/tree.js';
import { respelling } from '../../core/near-miss/tool-lists.js';
import type { Fallback, Host, Inspection, Metadata, Root } from '../host.js';
import { caution, FOREIGN_AGENT_KEYS, foreignKeys } from '../inspections.js';
import { byFile, byHeaderOr } from '../naming.js';
import { copilotAgent, copilotInstructions, copilotPrompt } from './profiles.js';

const capitalFlags: Inspection = ({ document, fields, values }) =>
  document.root.pairs
    .filter(({ key, value }) => {
      const authority = fields.get(key)?.meaning.authority;
      const restricts = authority?.kind === 'switch' && values[key] === authority.restrictsWhen;
      return restricts && value.kind === 'scalar' && value.text !== String(values[key]);
    })
    .map(({ key, value }) => ({
      at: value,
      field: key,
      expected: `${values[key]}, in lower case`,
      hint: 'The host takes no other spelling, so this restriction does not apply.',
      suggestion: respelling(value, String(values[key])),
    }));

const conflictingInfer = caution(
  'infer',
  (_, { values }) => values.infer === values['disable-model-invocation'],
  {
    expected: 'no "infer" beside a "disable-model-invocation" that contradicts it',
    hint: 'VS Code follows this key, and GitHub the other. Remove this one.',
  },
);

const partialHandoff = caution(
  'handoffs',
  (node) =>
    node.kind === 'list' &&
    node.items.some(
      (item) => item.kind === 'map' && ['label', 'agent', 'prompt'].some((key) => !findPair(item, key)),
    ),
  { expected: 'a label, an agent and a prompt in each handoff', hint: 'The host requires all three.' },
);

const listOfGlobs = caution('applyTo', ({ kind }) => kind === 'list', {
  expected: 'one string, with commas between the globs',
  hint: 'The host ignores a list, so these instructions are never attached by path.',
});

const hasStar = (list: unknown): boolean => Array.isArray(list) && list.includes('*');

/** Naming an agent lets it be started even if it forbids that, so a list is not provably less than none. */
function effectiveAgent({ tools, agents = ['*'], ...rest }: Metadata): Metadata {
  return { ...effectiveFlags(rest), agents, ...(tools !== undefined && !hasStar(tools) && { tools }) };
}

/** Beside each other the two keys stay apart, since VS Code follows one and GitHub the other. */
function effectiveFlags({ 'user-invocable': byUser, ...flags }: Metadata): Metadata {
  const { infer, 'disable-model-invocation': disables, ...rest } = flags;
  const isDisabled = disables === true || infer === false;
  const byModel = isDisabled ? { ...rest, 'disable-model-invocation': true } : rest;
  return {
    ...(infer !== undefined && disables !== undefined ? flags : byModel),
    ...(byUser === false && { 'user-invocable': byUser }),
  };
}

/** A prompt's list replaces one that is not known here, so adding or removing it may give more. */
function effectivePrompt({ tools = ["the agent's tools"], ...keys }: Metadata): Metadata {
  const { mode, ...rest } = keys;
  return { ...(mode === undefined || 'agent' in rest ? keys : { ...rest, agent: mode }), tools };
}

const nameOf = byHeaderOr((file) => byFile(file)?.replace(/\.(agent|chatmode|prompt)$/i, ''));

const roots: readonly Root[] = [
  {
    path: 'agents',
    kind: 'agent',
    profile: copilotAgent,
    holds: /^(?!readme\.md$)[^/]*\.md$|\.agent\.md$/i,
    nameOf,
  },
  { path: 'chatmodes', kind: 'agent', profile: copilotAgent, holds: /\.chatmode\.md$/i, nameOf },
  { path: 'prompts', kind: 'prompt', profile: copilotPrompt, holds: /\.prompt\.md$/i, nameOf },
  // Instructions are attached by path, and all of them apply, so their names cannot clash.
  {
    path: 'instructions',
    kind: 'instructions',
    profile: copilotInstructions,
    holds: /\.instructions\.md$/i,
    nameOf: ({ below }) => below,
  },
];

const fallbacks: readonly Fallback[] = [
  { holds: /\.(agent|chatmode)\.md$/i, kind: 'agent', profile: copilotAgent, auto: true },
  { holds: /\.prompt\.md$/i, kind: 'prompt', profile: copilotPrompt, auto: true },
  { holds: /\.instructions\.md$/i, kind: 'instructions', profile: copilotInstructions, auto: true },
];

export const copilot: Host<'copilot'> = {
  name: 'copilot',
  title: 'GitHub Copilot',
  sources: [
    'Run: the header parser of VS Code 1.148 (2026-12-01).',
    'Read: its validator (2026-09-01).',
    "Read: VS Code's reference of custom agents (2026-11-11), and GitHub's (undated).",
    "Unconfirmed: the parsers of Copilot's command line and cloud, and the list of other files that carry authority.",
  ],
  readings: [
    {
      profile: copilotAgent,
      effective: effectiveAgent,
      remarks: {
        'host-misreads': [capitalFlags],
        'ignored-field': [
          conflictingInfer,
          partialHandoff,
          foreignKeys(
            FOREIGN_AGENT_KEYS,
            'It restricts nothing here. List what the agent may use in "tools".',
          ),
        ],
      },
    },
    { profile: copilotPrompt, effective: effectivePrompt },
    { profile: copilotInstructions, remarks: { 'ignored-field': [listOfGlobs] } },
  ],
  homes: ['.github', '.copilot'],
  roots,
  fallbacks,
  carriers: [
    { path: '**/{.vscode,.github}/mcp.json', does: 'starts servers' },
    { path: '**/.github/hooks/*.json', does: 'runs hooks' },
    { path: '**/.claude/settings{,.local}.json', does: 'runs hooks' },
    { path: '**/.mcp.json', does: 'starts servers' },
  ],
  runKeys: ['hooks', 'mcp-servers', 'mcpServers', 'servers', 'command', 'args'],
  riskiest: ['execute'],
};
