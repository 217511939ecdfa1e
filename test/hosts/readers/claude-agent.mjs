// Has the model start each agent, and notes which tools that agent's own request offers.
// An agent may lie in the plugin `kit`.
import { existsSync } from 'node:fs';
import { BODY } from '../files.mjs';
import { startClaude, toolResults } from './claude-session.mjs';
import { readEach } from './job.mjs';
import { toolNames } from './messages-api.mjs';

await readEach(async (installed) => {
  const converse = await startClaude(installed, ...(existsSync('kit') ? ['--plugin-dir', 'kit'] : []));

  return async (name, { plugin }) => {
    const type = plugin ? `${plugin}:${name}` : name;
    let offered;
    let outcome;
    await converse('Go.', (request) => {
      if (JSON.stringify(request.system).includes(BODY)) {
        offered = toolNames(request);
        return [];
      }
      outcome = JSON.stringify(toolResults(request)[0]);
      const input = { subagent_type: type, description: name, prompt: 'Go.', run_in_background: false };
      return outcome ? [] : [{ name: 'Agent', input }];
    });
    if (offered) return offered;
    if (outcome?.includes('zero tools')) return [];
    if (outcome?.includes('not found')) return null;
    throw new Error(`${name} never asked the model: ${outcome}`);
  };
});
