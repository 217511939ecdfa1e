// Loads the project's agents with Gemini CLI's own loader, and asks its executor which tools each one gets.
import { startGemini } from './gemini-core.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const { config, core } = await startGemini(installed);
  const { agents } = await core.loadAgentsFromDirectory(config.storage.getProjectAgentsDir());

  return async (name) => {
    const agent = agents.find((candidate) => candidate.name === name);
    if (!agent) return null;
    const { toolRegistry } = await core.LocalAgentExecutor.create(agent, config);
    return toolRegistry.getAllToolNames().sort();
  };
});
