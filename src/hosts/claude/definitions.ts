// How Claude Code reads its skills, commands and agents.
import { toolOf } from '../../authority/tool-lists.js';
import { isStrings } from '../../authority/values.js';
import { nameIn } from '../naming.js';
import type { IgnoredKeys, Metadata, Reader, Reading } from '../reader.js';
import { IS_DROPPED, LOADS_WITHOUT_KEYS } from './broken-headers.js';
import { earlyEnd, halfOfSurrogatePair } from './envelope.js';
import { events } from './hooks.js';
import { idleHooks } from './idle-hooks.js';
import { missplit, voidedByStar } from './lists.js';
import { unprefixedTools } from './plugin-servers.js';
import { claudeAgent, claudePluginAgent, claudeSkill, MODEL_ALIASES } from './profiles.js';
import { absolutePaths, effectInAgent, permissionRule, ruleInAgent, SPAWNS } from './tool-rules.js';

const MEMORY_TOOLS = ['Read', 'Write', 'Edit'];
const SPAWN_LIMIT = /^(Agent|Task)\((.*)\)$/s;

const models: Reader['models'] = {
  accepts: (name) =>
    /^\S*claude\S*$/i.test(name.trim()) ||
    MODEL_ALIASES.includes(
      name
        .trim()
        .toLowerCase()
        .replace(/\[1m\]$/, ''),
    ),
  hint: 'Write an alias such as "sonnet", or the ID of a Claude model.',
};

const CHECKS = [earlyEnd, halfOfSurrogatePair, idleHooks, unprefixedTools];

const IGNORED_IN_SKILLS: readonly IgnoredKeys[] = [
  {
    keys: ['agent', 'background'],
    when: ({ values, failedKeys }) => values.context !== 'fork' && !failedKeys.includes('context'),
    because: 'without "context: fork", so the body runs in the main conversation',
    hint: 'Add "context: fork", or remove the key.',
  },
  {
    keys: ['disallowedTools'],
    when: ({ values }) => values['disallowed-tools'] !== undefined,
    because: 'beside "disallowed-tools"',
    hint: 'Move its items there.',
    hasNoEffect: true,
    losesRestriction: ({ values: { disallowedTools: ignored, 'disallowed-tools': denied } }) =>
      isStrings(ignored) && isStrings(denied) && ignored.some((item) => !denied.includes(item)),
  },
  {
    keys: ['paths'],
    when: ({ role }) => role.kind === 'command',
    because: 'in a command, which is offered whatever files are in use',
    hint: 'Make the command a skill.',
  },
  {
    keys: ['name'],
    when: (reading) => reading.role.kind === 'command' && !isNamedAsFile(reading),
    because: 'in a command, which is named after its file',
    hint: 'Rename the file, or remove the key.',
  },
];

/** A prefix, as in `git:status`, may be right, since a folder or a plugin gives one. */
function isNamedAsFile({ role, values }: Reading): boolean {
  const lastPart = (name: string): string | undefined => name.normalize().split(/[:/]/).at(-1);
  const fileName = nameIn(role, undefined) ?? (role.path ?? '').replace(/(\/SKILL)?\.md$/i, '');
  return lastPart(String(values.name)) === lastPart(fileName);
}

export const skill: Reader = {
  profile: claudeSkill,
  effective: ({ disallowedTools: alias, 'disallowed-tools': denied = alias, ...rest }) => ({
    ...rest,
    'allowed-tools': unlessVoid(rest['allowed-tools']),
    'disallowed-tools': denied,
  }),
  bodyCommands: [/```!(.*?)```/gs, /(?<=^|\s)!`([^`]+)`/g],
  onBrokenHeader: LOADS_WITHOUT_KEYS,
  ignoredKeys: IGNORED_IN_SKILLS,
  judgeRule: permissionRule,
  hooks: { events, onMalformed: 'the skill loses all of its hooks, and its "allowed-tools"' },
  models,
  checks: [...CHECKS, absolutePaths, missplit(({ text }) => text), voidedByStar('grants')],
};

export const agent: Reader = {
  profile: claudeAgent,
  effective: ({ tools, disallowedTools, permissionMode, ...rest }): Metadata => ({
    ...rest,
    tools: isStrings(tools) ? allowed(tools, rest.memory !== undefined) : tools,
    disallowedTools: isStrings(disallowedTools) ? unlessVoid(disallowedTools.map(toolOf)) : disallowedTools,
    permissionMode: permissionMode === 'manual' ? 'default' : permissionMode,
  }),
  onBrokenHeader: IS_DROPPED,
  ignoredKeys: [
    {
      keys: ['mcpServers'],
      when: ({ values: { mcpServers } }) =>
        !Array.isArray(mcpServers) && Object.keys(mcpServers ?? {}).length > 0,
      because: 'as a map, so no server starts',
      hint: 'Make it a list: put a dash before each name.',
      hasNoEffect: true,
    },
  ],
  ignores: { tools: { hint: 'List what it may use under "tools".', isFix: true } },
  judgeRule: ruleInAgent,
  hooks: { events, onMalformed: 'the agent is dropped' },
  models,
  checks: [...CHECKS, missplit(effectInAgent), voidedByStar('denies')],
};

export const pluginAgent: Reader = {
  ...agent,
  profile: claudePluginAgent,
  onBrokenHeader: LOADS_WITHOUT_KEYS,
  ignoredKeys: [
    {
      keys: ['hooks', 'mcpServers', 'permissionMode'],
      because: "in a plugin's agent",
      hint: 'Remove it, or put the agent in .claude/agents. To restrict it here, list its "tools".',
      hasNoEffect: true,
    },
  ],
  hooks: { events },
};

/** Gives `undefined` for every tool. A limit on spawning holds even beside a bare `Agent`. */
function allowed(items: readonly string[], hasMemory: boolean): string[] | undefined {
  const limits = items.flatMap((item) => {
    const [, tool, agents] = SPAWN_LIMIT.exec(item) ?? [];
    return agents?.split(',').map((name) => `${tool}(${name.trim()})`) ?? [];
  });
  // An agent's lists pick whole tools, whatever pattern follows the name.
  const others = items.filter((item) => !SPAWN_LIMIT.test(item)).map(wholeTool);
  if (others.includes('*')) return limits.length === 0 ? undefined : ['*', ...limits];
  const unlimited = limits.length === 0 ? others : others.filter((tool) => !SPAWNS.test(tool));
  return [...new Set([...unlimited, ...limits, ...(hasMemory ? MEMORY_TOOLS : [])])];
}

/** An item that is no rule names no tool, and stays as it is. */
function wholeTool(item: string): string {
  return /^[\w*-]+\(.*\)$/s.test(item) ? toolOf(item) : item;
}

function unlessVoid(list: unknown): unknown {
  return isStrings(list) && list.includes('*') ? undefined : list;
}
