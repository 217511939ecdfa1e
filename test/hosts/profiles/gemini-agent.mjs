import fc from 'fast-check';
import { LIST_STYLES, plain, someOf, sometimesSurrounded, surrounded } from '../files.mjs';
import { GEMINI } from '../hosts.mjs';

const TOOLS = [
  'read_file',
  'write_file',
  'replace',
  'glob',
  'grep_search',
  'search_file_content',
  'run_shell_command',
  'web_fetch',
  'mcp_*',
  'mcp_notes_*',
  'mcp_notes_save',
];
const NEAR_TOOLS = [
  'Read',
  'read_*',
  ' glob',
  'glob, replace',
  'save_memory',
  'list_background_processes',
  'mcp__notes__save',
  'mcp_notes',
  'mcp_notes_s*',
  'mcp_notes__',
  'mcp_no/tes_save',
  'discovered_tool_x',
];

export const geminiAgent = {
  ...GEMINI,
  profile: 'gemini-agent',
  path: (name) => `.gemini/agents/${name}.md`,
  trialTools: ['glob', 'grep_search', 'read_file', 'run_shell_command', 'write_file'],

  expected({ tools = ['*'] }, unrestricted) {
    const listed = [
      'complete_task',
      ...tools.map((tool) => (tool === 'search_file_content' ? 'grep_search' : tool)),
    ];
    return unrestricted.filter((tool) => listed.includes('*') || listed.includes(tool));
  },

  written: [
    ...surrounded('tools: [read_file]'),
    ...plain(
      ...[...TOOLS, ...NEAR_TOOLS, '*'].map((tool) => `tools: ["${tool}"]`),
      'tools: []',
      'tools:',
      'tools: read_file',
      'color: red',
      'kind: remote',
      'model:',
      'temperature: 5',
      'max_turns: 0',
      'max_turns: 1.5',
      'timeout_mins: "5"',
      'mcpServers: {}',
      'mcp_servers: {}',
      'mcp_servers: { notes: { args: one } }',
    ),
  ],

  generated: sometimesSurrounded(
    fc.tuple(someOf(TOOLS), fc.constantFrom(...LIST_STYLES)).map(([tools, style]) => `tools:${style(tools)}`),
  ),
};
