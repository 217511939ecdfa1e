// One preset stands for two programs, VS Code and Copilot CLI, which read the same files in different ways.
import { childOf } from '../../core/header/tree.js';
import { allBut, type BrokenHeaders } from '../broken-headers.js';
import { capitalFlags } from '../checks.js';
import type { Host, Root } from '../host.js';
import { CLAUDE_MANIFEST, DETAILS, manifests } from '../manifests.js';
import { byFile, byHeaderOr, type Naming } from '../naming.js';
import { type Metadata, nodeAt, type Reader, type Reading } from '../reader.js';
import { anySkill, IGNORES_EVERY_RESTRICTION, skillRoots } from '../skills.js';
import { unread } from '../unread.js';
import { agentInCli, CLI, droppedSkills, losesTools } from './cli.js';
import { copilotAgent, copilotInstructions, copilotPrompt, copilotSkill } from './profiles.js';

const IN_VS_CODE: BrokenHeaders = {
  program: 'VS Code',
  loads: ['colon', 'colonOverLines'],
  losesKeys: ['hint'],
};
const IN_BOTH: readonly BrokenHeaders[] = [{ program: CLI, loads: ['spaced'], drops: allBut('spaced') }, IN_VS_CODE];

/** Naming an agent lets it be started even if it forbids that, so a list is not provably less than none. */
function effectiveAgent({ tools, agents = ['*'], ...rest }: Metadata, reading: Reading): Metadata {
  const isLimited = Array.isArray(tools) && !tools.includes('*') && !losesTools(reading);
  return { ...effectiveFlags(rest), agents, ...(isLimited && { tools }) };
}

/** Beside each other the two keys stay apart, since VS Code follows `infer` and Copilot CLI the other. */
function effectiveFlags({ 'user-invocable': byUser, ...flags }: Metadata): Metadata {
  const { infer, 'disable-model-invocation': disables, ...rest } = flags;
  const byModel = disables === true || infer === false ? { ...rest, 'disable-model-invocation': true } : rest;
  return {
    ...(infer !== undefined && disables !== undefined ? flags : byModel),
    ...(byUser === false && { 'user-invocable': byUser }),
  };
}

const agent: Reader = {
  profile: copilotAgent,
  effective: effectiveAgent,
  onBrokenHeader: IN_BOTH,
  ignoredKeys: [
    {
      keys: ['infer'],
      when: ({ values }) => values.infer === values['disable-model-invocation'],
      because: `by ${CLI}, while VS Code follows it and ignores "disable-model-invocation"`,
      hint: 'The two contradict each other, so remove this one.',
      losesRestriction: () => true,
    },
    {
      keys: ['handoffs'],
      when: (reading) => {
        const node = nodeAt(reading, 'handoffs');
        return (
          node?.kind === 'list' &&
          node.items.some((item) => ['label', 'agent', 'prompt'].some((key) => !childOf(item, key)))
        );
      },
      because: 'where a handoff lacks a label, an agent or a prompt',
      hint: 'Give each handoff all three.',
    },
  ],
  ignores: {
    tools: { program: CLI, hint: 'List its tools under "tools", which both hosts honour.', isFix: true },
  },
  checks: [capitalFlags, agentInCli],
};

const prompt: Reader = {
  profile: copilotPrompt,
  effective: ({ mode, ...rest }) =>
    mode === undefined ? rest : 'agent' in rest ? { ...rest, mode } : { ...rest, agent: mode },
  onBrokenHeader: [IN_VS_CODE],
};

const instructions: Reader = {
  profile: copilotInstructions,
  onBrokenHeader: [IN_VS_CODE],
  ignoredKeys: [
    {
      keys: ['applyTo'],
      when: (reading) => nodeAt(reading, 'applyTo')?.kind === 'list',
      because: 'as a list, so these instructions are never attached by path',
      hint: 'Write one string, with commas between the globs.',
    },
  ],
};

const skill: Reader = {
  profile: copilotSkill,
  effective: effectiveFlags,
  onBrokenHeader: IN_BOTH,
  ignores: { tools: { ...IGNORES_EVERY_RESTRICTION.tools, program: CLI } },
  checks: [capitalFlags, droppedSkills],
};

const nameOf: Naming = byHeaderOr((file) => byFile(file)?.replace(/\.(agent|chatmode|prompt)$/i, ''));

/** VS Code takes every file at the top but a README. Copilot CLI also takes any other that has a header. */
function agentRoots(path: string): Root[] {
  const root = { path, kind: 'agent', reader: agent, nameOf } as const;
  return [
    { ...root, holds: /^(?!readme\.md$)[^/]*\.md$|\.agent\.md$/ },
    { ...root, holds: /^(readme|.*\/.*(?<!\.agent))\.md$/s, optional: true },
  ];
}

function ownRoots(folder: string): Root[] {
  return [
    ...agentRoots(`${folder}/agents`),
    ...skillRoots(skill, [`${folder}/skills`]),
    { path: `${folder}/chatmodes`, kind: 'agent', reader: agent, holds: /\.chatmode\.md$/, nameOf },
    { path: `${folder}/prompts`, kind: 'prompt', reader: prompt, holds: /\.prompt\.md$/, nameOf },
    // Instructions are attached by path, and all of them apply, so their names cannot clash.
    {
      path: `${folder}/instructions`,
      kind: 'instructions',
      reader: instructions,
      holds: /\.instructions\.md$/,
      nameOf: ({ below }) => below,
    },
    unread(`${folder}/hooks`, 'runs hooks', /\.json$/),
    unread(`${folder}/copilot`, 'sets hooks and plugins', /\.json$/),
    unread(`${folder}/mcp.json`, 'starts servers'),
  ];
}

const commands: Root = {
  path: '.claude/commands',
  kind: 'command',
  reader: skill,
  holds: /^[^/]*\.md$/,
  nameOf: byFile,
  optional: true,
};

const FOR_COPILOT =
  /^(agents|chatmodes|copilot|copilot-instructions\.md|hooks|instructions|mcp\.json|prompts|skills)$/;

export const copilot: Host<'copilot'> = {
  name: 'copilot',
  title: 'GitHub Copilot',
  version: 'CLI 1.0.102, VS Code 1.148',
  sources: [
    'Run: Copilot CLI 1.0.102, offline against a mock, on 2026-12-29.',
    'Run: the header parser of VS Code 1.148 (2026-12-01).',
    'Read: its validator (2026-09-01) and its loader of skills.',
    "Read: VS Code's reference of custom agents (2026-11-11), and GitHub's (undated).",
    "Unconfirmed: the parser of Copilot's cloud agent.",
  ],
  readers: [agent, prompt, instructions, skill],
  folders: ['.github', '.copilot'],
  isInUse: (folder, entries) => folder !== '.github' || entries.some((name) => FOR_COPILOT.test(name)),
  roots: [
    ...['.github', '.copilot'].flatMap(ownRoots),
    ...skillRoots(skill, ['.agents/skills', '.claude/skills']),
    commands,
    { path: '.claude/agents', kind: 'agent', reader: agent, holds: /\.md$/, nameOf, optional: true },
    ...['settings.json', 'settings.local.json'].map((name) => unread(`.claude/${name}`, 'runs hooks')),
  ],
  files: [
    unread('.mcp.json', 'starts servers'),
    {
      ...unread('plugin.json', 'may be the manifest of a plugin', undefined, {
        keep: (key, path) => path.length > 0 || !Object.hasOwn(DETAILS, key),
      }),
      beside: ['skills', 'agents', 'commands'],
    },
    unread('.vscode/mcp.json', 'starts servers', undefined, { format: 'jsonc' }),
    unread('.vscode/settings.json', "sets what the editor's chat may do", undefined, {
      format: 'jsonc',
      keep: (key, path) => path.length > 0 || /^(chat|github\.copilot|github$|mcp)(\.|$)/.test(key),
    }),
  ],
  fallbacks: [
    { holds: /\.(agent|chatmode)\.md$/, kind: 'agent', reader: agent, auto: true },
    { holds: /\.prompt\.md$/, kind: 'prompt', reader: prompt, auto: true },
    { holds: /\.instructions\.md$/, kind: 'instructions', reader: instructions, auto: true },
    anySkill(skill),
  ],
  plugins: {
    manifests: manifests(
      ['.plugin/plugin.json', '.github/plugin/plugin.json'],
      ['plugin.json', CLAUDE_MANIFEST],
    ),
    roots: [
      ...skillRoots(skill, ['skills']),
      { ...commands, path: 'commands' },
      { path: 'agents', kind: 'agent', reader: agent, holds: /\.md$/, nameOf, optional: true },
      { ...unread('hooks.json', 'runs hooks'), declaredAs: 'hooks' },
      unread('hooks/hooks.json', 'runs hooks'),
      { ...unread('.mcp.json', 'starts servers'), declaredAs: 'servers' },
    ],
    replaces: [],
    separator: ':',
  },
  tools: {
    shell: ['execute', 'Bash', 'PowerShell', 'shell', 'runCommands', 'runInTerminal', 'terminalCommand'],
    edit: ['edit', 'Write', 'MultiEdit', 'NotebookEdit', 'editFiles', 'createFile', 'create'],
  },
};
