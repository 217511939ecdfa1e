// OpenCode's table comes from its own server, which describes its configuration in an OpenAPI document.
import { fromSchema } from '../from-schema.mjs';
import { opened } from '../opened.mjs';
import { namesWith } from '../types.mjs';

export { OPENCODE as host } from '../../hosts.mjs';

export function extract({ ask }) {
  const answers = ask('opencode-exports', { '/doc': {}, '/agent': {} });
  const typeOf = (name) => opened(fromSchema({ $ref: `#/components/schemas/${name}` }, answers['/doc']));
  const config = typeOf('Config');
  namesWith(['permission', 'agent', 'mcp'], Object.keys(config.keys), 'keys');
  const permissions = typeOf('PermissionConfig').anyOf.find(({ keys }) => keys).keys;
  const names = namesWith(['bash', 'edit'], Object.keys(permissions), 'permissions');
  const agents = answers['/agent'].map(({ name }) => name);
  return {
    names: { agents: namesWith(['build', 'plan'], agents, 'agents') },
    tools: { names, withoutPatterns: names.filter((name) => permissions[name].values) },
    types: { config, localServer: typeOf('McpLocalConfig'), remoteServer: typeOf('McpRemoteConfig') },
  };
}
