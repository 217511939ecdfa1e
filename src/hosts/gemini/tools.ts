import type { ToolTable } from '../../core/decoders/meaning.js';
import generated from './generated-tools.json' with { type: 'json' };

export const SHELL = 'run_shell_command';

export const TOOL_NAMES: readonly string[] = generated.names;

export const ALIASES: ReadonlyMap<string, string> = new Map(Object.entries(generated.aliases));

export const TOOL_PATTERN = /^(\*$|mcp_\*$|discovered_tool_|mcp_[a-zA-Z0-9.:-]+_(\*|(?!_*$)[\w.:-]+)$)/;

/** The tools as an agent's header names them. */
export const tools: ToolTable = { names: TOOL_NAMES, aliases: ALIASES, serverTool: TOOL_PATTERN };

/** The settings may also name a tool by its class, as in `ShellTool`. A function, so that the decoder's bundle can drop it. */
export function toolsInSettings(): ToolTable {
  return {
    ...tools,
    names: [...new Set([...TOOL_NAMES, ...Object.values(generated.classes)])],
    aliases: new Map([...ALIASES, ...Object.entries(generated.classes)]),
  };
}
