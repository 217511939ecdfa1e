import fc from 'fast-check';
import { arrayOf, recordOf, structOf } from '../collection-kinds.js';
import { anyText, count, flag, narrowed, nonEmptyText, number, oneOf } from '../kinds.js';
import type { Model } from './model.js';

const tool = narrowed(
  fc.constantFrom(
    'read_file',
    'glob',
    'replace',
    'run_shell_command',
    'search_file_content',
    '*',
    'mcp_*',
    'mcp_db_*',
    'mcp_db_query',
    'discovered_tool_a',
  ),
  fc.constantFrom('Read', 'Bash', 'read_files', 'Glob', 'mcp_db', 'glob, replace'),
);

const server = structOf({
  command: anyText,
  args: arrayOf(anyText),
  env: recordOf(anyText),
  url: anyText,
  type: oneOf('sse', 'http'),
  timeout: number,
  trust: flag,
  exclude_tools: arrayOf(anyText),
});

export const GEMINI = {
  'gemini-agent': {
    fields: {
      name: narrowed(
        fc.constantFrom('a', 'code-reviewer', 'v_2', '-', '12'),
        fc.constantFrom('A', 'a b', 'café', 'a.b', 'a\n'),
      ),
      description: nonEmptyText,
      kind: oneOf('local'),
      display_name: anyText,
      model: anyText,
      tools: arrayOf(tool),
      mcp_servers: recordOf(server),
      temperature: number,
      max_turns: count,
      timeout_mins: count,
    },
    required: ['name', 'description'],
    otherKeys: 'refused',
    // The keys of a remote agent.
    leftOut: ['agent_card_url', 'agent_card_json', 'auth'],
  },
} satisfies Record<string, Model>;
