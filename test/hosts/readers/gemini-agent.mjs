// Loads the project's agents with Gemini CLI's own loader, and asks its executor which tools each one gets.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const entry = pathToFileURL(createRequire(`${installed}/`).resolve('@google/gemini-cli-core'));
  const { Config, loadAgentsFromDirectory } = await import(entry);
  const { LocalAgentExecutor } = await import(new URL('src/agents/local-executor.js', entry));
  const cwd = process.cwd();
  const config = new Config({
    sessionId: 'test',
    model: 'mock',
    cwd,
    targetDir: cwd,
    usageStatisticsEnabled: false,
  });
  await config.initialize();
  const { agents } = await loadAgentsFromDirectory(config.storage.getProjectAgentsDir());

  return async (name) => {
    const agent = agents.find((candidate) => candidate.name === name);
    if (!agent) return null;
    const { toolRegistry } = await LocalAgentExecutor.create(agent, config);
    return toolRegistry.getAllToolNames().sort();
  };
});
