// Claude Code's table comes from its SDK.
import { join } from 'node:path';
import { fromDeclarations } from '../from-declarations.mjs';
import { anyOf, namesWith } from '../types.mjs';

export { CLAUDE as host } from '../../hosts.mjs';

export function extract({ host, installed, ask }) {
  const typeOf = fromDeclarations(join(installed(host.sdk), host.sdk.package, 'sdk.d.ts'));
  const settings = typeOf('Settings');
  namesWith(['permissions', 'sandbox', 'hooks'], Object.keys(settings.keys), 'settings');
  const hookGroup = settings.keys.hooks.record.list;
  const { events, tools, aliases } = ask('claude-exports', { all: {} }, host.sdk).all;
  return {
    names: { events: namesWith(['PreToolUse'], events, 'events') },
    tools: { names: namesWith(['Bash', 'Read'], tools, 'tools'), aliases },
    types: {
      settings,
      hookGroup,
      hookHandler: hookGroup.keys.hooks.list,
      server: anyOf(['McpStdioServerConfig', 'McpSSEServerConfig', 'McpHttpServerConfig'].map(typeOf)),
    },
  };
}
