// Gemini CLI's table comes from its own validator of settings, and from what its core exports.
import { mapInner, namesWith } from '../types.mjs';

export { GEMINI as host } from '../../hosts.mjs';

export function extract({ ask }) {
  const { settings, events, triggers, tools, aliases, classes } = ask('gemini-exports', { all: {} }).all;
  namesWith(['tools', 'mcpServers', 'hooks'], Object.keys(settings.keys), 'settings');
  const matchers = Object.entries(triggers).map(([event, values]) => [
    `matcher.${event}`,
    Object.values(values).sort(),
  ]);
  namesWith(['ShellTool'], Object.keys(classes), "tools' classes");
  return {
    names: { events: namesWith(['BeforeTool'], events, 'events'), ...Object.fromEntries(matchers) },
    tools: { names: namesWith(['run_shell_command'], tools, 'tools'), aliases, classes },
    types: {
      settings: forgivingKeys({ keys: { $schema: 'string', ...settings.keys, hooks: { record: 'any' } } }),
      hookGroup: settings.keys.hooks.keys.BeforeTool.list,
      server: settings.keys.mcpServers.record,
    },
  };
}

/** It only warns of a wrong value, and goes on with the file as it is written. */
function forgivingKeys(type) {
  return type.keys ? mapInner(type, (inner) => ({ forgiving: forgivingKeys(inner) })) : type;
}
