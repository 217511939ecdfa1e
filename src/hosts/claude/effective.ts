// What Claude Code ends up with, where that is not what the header says.

import type { Metadata, Reading } from '../host.js';
import { IGNORED_IN_PLUGINS } from './ignored.js';
import { SPAWNS } from './tool-rules.js';

type Effects = Omit<Reading, 'profile'>;

const MEMORY_TOOLS = ['Read', 'Write', 'Edit'];
const SPAWN_LIMIT = /^(Agent|Task)\((.*)\)$/s;
const BODY_COMMANDS = [/```!(.*?)```/gs, /(?<=^|\s)!`([^`]+)`/g];

export const skillEffects: Effects = {
  effective: (metadata) => {
    const { disallowedTools: alias, 'disallowed-tools': denied = alias, ...rest } = metadata;
    return withoutAbsent({
      ...rest,
      'allowed-tools': unlessVoid(rest['allowed-tools']),
      'disallowed-tools': denied,
      'disable-model-invocation': unless(false, rest['disable-model-invocation']),
      'user-invocable': unless(true, rest['user-invocable']),
    });
  },
  ignores: (metadata) =>
    'disallowed-tools' in metadata && 'disallowedTools' in metadata ? ['disallowedTools'] : [],
  commandsIn: (body) =>
    BODY_COMMANDS.flatMap((syntax) =>
      Array.from(body.matchAll(syntax), ([, command = '']) => command.trim()),
    ),
};

export const agentEffects: Effects = {
  effective: ({ tools, disallowedTools, permissionMode, ...rest }) =>
    withoutAbsent({
      ...rest,
      tools: isList(tools) ? allowed(tools, rest.memory !== undefined) : tools,
      disallowedTools: isList(disallowedTools) ? unlessVoid(disallowedTools.map(wholeTool)) : disallowedTools,
      permissionMode: permissionMode === 'manual' ? 'default' : permissionMode,
    }),
};

export const pluginAgentEffects: Effects = { ignores: () => [...IGNORED_IN_PLUGINS] };

/** Gives `undefined` for every tool. A limit on spawning holds even beside a bare `Agent`. */
function allowed(items: readonly string[], hasMemory: boolean): string[] | undefined {
  const limits = items.flatMap((item) => {
    const [, tool, agents] = SPAWN_LIMIT.exec(item) ?? [];
    return agents?.split(',').map((agent) => `${tool}(${agent.trim()})`) ?? [];
  });
  const others = items.filter((item) => !SPAWN_LIMIT.test(item)).map(wholeTool);
  if (others.includes('*')) return limits.length === 0 ? undefined : ['*', ...limits];
  const unlimited = limits.length === 0 ? others : others.filter((tool) => !SPAWNS.test(tool));
  return [...new Set([...unlimited, ...limits, ...(hasMemory ? MEMORY_TOOLS : [])])];
}

/** An agent's lists pick whole tools, whatever pattern follows the name. */
function wholeTool(item: string): string {
  return item.replace(/^([\w-]+)\(.*\)$/s, '$1');
}

function unlessVoid(list: unknown): unknown {
  return isList(list) && list.includes('*') ? undefined : list;
}

function unless(byDefault: boolean, flag: unknown): unknown {
  return flag === byDefault ? undefined : flag;
}

function withoutAbsent(record: Metadata): Metadata {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}

function isList(value: unknown): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}
