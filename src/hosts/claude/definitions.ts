// How Claude Code reads its skills, commands and agents.
import { toolOf } from '../../authority/tool-lists.js';
import { isStrings } from '../../authority/values.js';
import type { Metadata, Reader, Reading } from '../reader.js';
import { IS_DROPPED, LOADS_WITHOUT_KEYS } from './broken-headers.js';
import { events } from './hooks.js';
import { claudeAgent, claudePluginAgent, claudeSkill, MODEL_ALIASES } from './profiles.js';

/** Explore and Plan cannot write. */
export const RESTRICTED_BUILT_INS = ['Explore', 'Plan'];
export const BUILT_IN_AGENTS = [
  ...RESTRICTED_BUILT_INS,
  'general-purpose',
  'claude',
  'claude-code-guide',
  'statusline-setup',
];

export const SPAWNS = /^(Agent|Task)$/;
export const BODY_COMMAND = /(?<=^|\s)!`([^`]+)`/g;
export const NOT_IN_PLUGIN_AGENT = ['hooks', 'mcpServers', 'permissionMode'];

const FORGIVEN_IN_AGENT = ['color', 'model', 'effort', 'autoCompactWindow'];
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

export function isFork({ values, failedKeys }: Reading): boolean {
  return values.context === 'fork' || failedKeys.includes('context');
}

export function hasBothDenyLists({ values }: Reading): boolean {
  return values['disallowed-tools'] !== undefined;
}

export function hasServersAsMap({ values: { mcpServers } }: Reading): boolean {
  return !Array.isArray(mcpServers) && Object.keys(mcpServers ?? {}).length > 0;
}

export const skill: Reader = {
  profile: claudeSkill,
  effective: ({ disallowedTools: alias, 'disallowed-tools': denied = alias, ...rest }) => ({
    ...rest,
    'allowed-tools': unlessVoid(rest['allowed-tools']),
    'disallowed-tools': denied,
  }),
  bodyCommands: [/```!(.*?)```/gs, BODY_COMMAND],
  onBrokenHeader: LOADS_WITHOUT_KEYS,
  forgives:
    'name description when_to_use license compatibility argument-hint metadata arguments model effort shell'.split(
      ' ',
    ),
  disregards: (reading) => [
    ...(hasBothDenyLists(reading) ? ['disallowedTools'] : []),
    ...(isFork(reading) ? [] : ['agent']),
  ],
  hooks: { events, onMalformed: 'the skill loses all of its hooks, and its "allowed-tools"' },
  models,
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
  forgives: FORGIVEN_IN_AGENT,
  disregards: (reading) => (hasServersAsMap(reading) ? ['mcpServers'] : []),
  ignores: { tools: { hint: 'List what it may use under "tools".', isFix: true } },
  hooks: { events, onMalformed: 'the agent is dropped' },
  models,
};

export const pluginAgent: Reader = {
  ...agent,
  profile: claudePluginAgent,
  onBrokenHeader: LOADS_WITHOUT_KEYS,
  forgives: [...FORGIVEN_IN_AGENT, 'description'],
  disregards: () => NOT_IN_PLUGIN_AGENT,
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
