// Claude Code's table starts from its SDK's declarations, and the host itself corrects them.
import { join } from 'node:path';
import { pluginDrafts } from '../claude-drafts.mjs';
import { fromDeclarations } from '../from-declarations.mjs';
import { anyOf, mapInner, namesWith } from '../types.mjs';

export { CLAUDE as host } from '../../hosts.mjs';

/** For the events whose matcher is tried on one of a closed list of values: the key of the hook's input that holds it. */
const MATCHED_KEYS = {
  ConfigChange: 'source',
  DirectoryAdded: 'source',
  InstructionsLoaded: 'load_reason',
  PostCompact: 'trigger',
  PreCompact: 'trigger',
  SessionEnd: 'reason',
  SessionStart: 'source',
  Setup: 'trigger',
  StopFailure: 'error',
};

export function extract({ host, installed, ask }) {
  const sdkModules = installed(host.sdk);
  const typeOf = fromDeclarations(join(sdkModules, host.sdk.package, 'sdk.d.ts'));
  const settings = typeOf('Settings');
  const { hooks, permissions, extraKnownMarketplaces } = settings.keys;
  namesWith(['permissions', 'sandbox', 'hooks'], Object.keys(settings.keys), 'settings');
  const group = hooks.record.list;
  const inSettings = extraKnownMarketplaces.record.keys.source.anyOf.find(({ keys }) => keys.plugins);
  // The host's interface calls the default mode by this name, and its settings take it too.
  permissions.keys.defaultMode.values.push('manual');

  const drafts = {
    settings: withRemoteSources({ ...settings, keys: { ...settings.keys, hooks: '#hooks' } }),
    hookHandler: group.keys.hooks.list,
    server: serverDraft(typeOf),
    ...pluginDrafts(withRemoteSources(inSettings).keys.plugins.list),
  };
  // What a wrong hook costs depends on its event, so the reader of hooks judges them, and these types take any.
  const fixed = { hooks: { record: 'any' } };
  const { types, events, tools, aliases } = ask('claude-table', { all: { sdkModules, drafts, fixed } }).all;
  const { lspServers, monitors } = types.manifest.keys;
  const matched = Object.entries(MATCHED_KEYS).map(([event, key]) => [
    event,
    namesWith([], typeOf(`${event}HookInput`, key).values, `values of ${event}`),
  ]);
  return {
    names: { events: namesWith(['PreToolUse'], events, 'events'), ...Object.fromEntries(matched) },
    tools: { names: namesWith(['Bash', 'Read'], tools, 'tools'), aliases },
    types: {
      ...types,
      hookGroup: { ...group, keys: { ...group.keys, hooks: { list: '#hookHandler' } } },
      // A file of these holds what a manifest may hold in its place.
      languageServersFile: { keys: {}, rest: lspServers.anyOf.find(({ record }) => record).record },
      monitorsFile: { keys: { items: monitors.anyOf.find(({ list }) => list) }, required: ['items'] },
    },
  };
}

/** The declarations let a plugin in the settings have a path, or a placeholder of the host's own, as its source. It does not. */
function withRemoteSources(type) {
  const isPlaceholder = ({ keys }) => keys?.source?.values?.includes('unsupported');
  if (!type.anyOf?.some(isPlaceholder)) return mapInner(type, withRemoteSources);
  return anyOf(type.anyOf.filter((member) => member !== 'string' && !isPlaceholder(member)));
}

/** The host names the types that the SDK lacks when it refuses a server. */
function serverDraft(typeOf) {
  const http = typeOf('McpHttpServerConfig');
  const toolPermissions = { record: http.keys.tools.list.keys.org_max_permission };
  const remote = (type) => ({ ...http, keys: { ...http.keys, type: { values: [type] }, toolPermissions } });
  return anyOf([typeOf('McpStdioServerConfig'), ...['sse', 'http', 'streamable-http', 'ws'].map(remote)]);
}
