// Sends each agent a message through OpenCode's server, and notes which tools the model is offered.
import { readEach } from './job.mjs';
import { toolNames } from './messages-api.mjs';
import { startOpenCode } from './opencode-server.mjs';

await readEach(async (installed) => {
  const { agents, requestOf } = await startOpenCode(installed);
  return async (name) =>
    agents.some((agent) => agent.name === name) ? toolNames(await requestOf(name)) : null;
});
