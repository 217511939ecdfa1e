// Copilot CLI's table comes from the schema in its package, and from its own server.
import { CLAUDE } from '../../hosts.mjs';
import { fromSchema } from '../from-schema.mjs';
import { opened } from '../opened.mjs';
import { committed, folderOf } from '../tables.mjs';
import { namesWith } from '../types.mjs';

export { COPILOT as host } from '../../hosts.mjs';

export function extract({ ask }) {
  const answers = ask('copilot-exports', { schema: {}, 'tools.list': {}, 'agents.getBuiltins': {} });
  const typeOf = (name) => opened(fromSchema({ $ref: `#/definitions/${name}` }, answers.schema));

  // The schema has one spelling of each event. Which others a file may use, only the program can tell.
  const own = typeOf('HookType').values;
  const capitalised = own.map((event) => event[0].toUpperCase() + event.slice(1));
  const spellings = [...new Set([...own, ...capitalised, ...committed(folderOf(CLAUDE)).names.events])];
  const taking = (events, handler) => {
    const questions = events.map((event) => [event, { hooks: { [event]: [handler] } }]);
    const isLoaded = ask('copilot-exports', Object.fromEntries(questions));
    return events.filter((event) => isLoaded[event]);
  };
  const events = namesWith(['preToolUse', 'Stop'], taking(spellings, { bash: 'true' }), 'events');
  const ignoringMatchers = taking(events, { bash: 'true', matcher: '' });
  const withMatchers = events.filter((event) => !ignoringMatchers.includes(event));

  const namesIn = (list) => list.map(({ name }) => name);
  return {
    names: {
      events,
      eventsWithMatchers: namesWith(['preToolUse'], withMatchers, 'events with matchers'),
      eventsWithPrompts: taking(events, { type: 'prompt', prompt: 'Go.' }).sort(),
      tools: namesWith(['bash', 'view'], namesIn(answers['tools.list'].tools), 'tools'),
      agents: namesWith(['general-purpose'], answers['agents.getBuiltins'].names, 'agents'),
    },
    types: { localServer: typeOf('McpServerConfigStdio'), remoteServer: typeOf('McpServerConfigHttp') },
  };
}
