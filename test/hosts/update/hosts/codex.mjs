// Codex's package holds only the program, so its table comes from asking that.
import { readFileSync } from 'node:fs';
import { fromSchema } from '../from-schema.mjs';
import { namesWith } from '../types.mjs';

export { CODEX as host } from '../../hosts.mjs';

const section = (key, listed, more) => ({ at: `[${key}]\n@`, path: [key], listed, ...more });

/** The tables that grant or restrict. Of any other we note only that it is a table. */
const TABLES = {
  config: { at: '@', path: [], listed: 'sandbox_mode sandbox_workspace_write' },
  server: {
    at: '[mcp_servers.a]\ncommand = "a"\n@',
    path: ['mcp_servers', 'a'],
    listed: 'http_headers http_headers_helper',
  },
  features: section('features', 'shell_snapshot_v2 shell_tool', { printedBy: ['features', 'list'] }),
  sandbox_workspace_write: section('sandbox_workspace_write', 'network_access writable_roots'),
  shell_environment_policy: section('shell_environment_policy', 'include_only inherit'),
};

export function extract({ ask }) {
  const { config, server, ...sections } = ask('codex-types', TABLES);
  namesWith(['sandbox_mode', 'mcp_servers', 'hooks'], Object.keys(config.keys), 'settings');
  namesWith(['command', 'url', 'disabled_tools'], Object.keys(server.keys), "server's keys");
  const keys = {
    ...config.keys,
    ...Object.fromEntries(Object.entries(sections).map(([key, table]) => [key, { keys: table.keys }])),
    ...Object.fromEntries(config.leftOut.map((key) => [key, 'any'])),
    mcp_servers: { record: { keys: server.keys } },
  };
  // Codex answers to some of Claude Code's names too, so that hooks can be shared.
  const claudeTools = new URL('../../../../src/hosts/claude/generated-tools.json', import.meta.url);
  const aliases = JSON.parse(readFileSync(claudeTools, 'utf8')).names;
  const { events, tools, schema } = ask('codex-hooks', { all: { aliases } }).all;
  return {
    names: {
      events: namesWith(['PreToolUse'], events, 'events'),
      hookTools: namesWith(['Bash', 'apply_patch'], tools, 'tools'),
      ignoredInProject: namesWith(['profile'], config.leftOut, 'keys that a project cannot set'),
    },
    types: {
      config: { keys },
      server: { keys: server.keys },
      hookGroup: hookGroup(schema),
    },
  };
}

/** The schema is of a hook as the server reports it, with the defaults filled in and one key renamed. */
function hookGroup(schema) {
  const handlers = fromSchema(schema.definitions.ConfiguredHookHandler, schema).anyOf.map(
    ({ keys: { timeoutSec, ...keys }, required }) => ({
      keys: { ...keys, ...(timeoutSec && { timeout: timeoutSec }) },
      required: required.filter((key) => key === 'type' || keys[key] === 'string'),
    }),
  );
  const { keys } = fromSchema(schema.definitions.ConfiguredHookMatcherGroup, schema);
  return { keys: { ...keys, hooks: { list: { anyOf: handlers } } } };
}
