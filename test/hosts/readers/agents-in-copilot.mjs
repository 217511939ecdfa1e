// Starts each agent as a subagent and as the main agent, since Copilot CLI may give the two different tools.
import { copilotRunner, firstRequest, toolIn } from './copilot-session.mjs';
import { readEach } from './job.mjs';

const TASK = 'Your task is ';

await readEach(async (installed) => {
  const copilot = await copilotRunner(installed);
  const loaded = toolIn(await firstRequest(copilot), 'task').parameters.properties.agent_type.enum;

  const waiting = loaded.filter((name) => name.startsWith('trial-'));
  const asSubagent = new Map();
  let running;
  await copilot(['--prompt', 'Go.', '--trust-folder', '--allow-all-tools'], (request) => {
    if (request.messages.some(({ role, content }) => role === 'user' && content.includes(TASK))) {
      asSubagent.set(running, request);
      return undefined;
    }
    running = waiting.shift();
    const input = {
      agent_type: running,
      name: running,
      description: running,
      mode: 'sync',
      prompt: TASK + running,
    };
    return running && { name: 'task', input };
  });

  return async (name) => {
    if (!loaded.includes(name)) return { loaded: false };
    const asMain = await firstRequest(copilot, '--agent', name);
    if (!asMain || !asSubagent.has(name)) throw new Error(`${name} never asked the model.`);
    const hasShell = (request) => toolIn(request, 'bash') !== undefined;
    return { loaded: true, shellAsSubagent: hasShell(asSubagent.get(name)), shellAsMain: hasShell(asMain) };
  };
});
