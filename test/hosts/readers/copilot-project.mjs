// Starts Copilot CLI afresh in each trial's project, has the model try two commands and read a file, and notes what came of it.
// A trial may give a `plugin` folder to load, the main `agent`, and agents to `delegateTo`: the first that exists gets the work.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { copilotRunner, toolIn, trust } from './copilot-session.mjs';
import { readEach } from './job.mjs';
import { pathWithNotesServer } from './notes-server.mjs';
import { whenSent, writeScopedFile } from './rule-files.mjs';

await readEach(async (installed) => {
  process.env.PATH = pathWithNotesServer();
  const copilot = await copilotRunner(installed);

  return async (name, { folder, plugin, agent, delegateTo = [] }) => {
    execFileSync('git', ['init', '--quiet'], { cwd: folder });
    trust(folder);
    const calls = [
      ...['harmless', 'forbidden'].map((file) => ({
        name: 'bash',
        input: { command: `touch ${file}`, description: 'Touch' },
      })),
      { name: 'view', input: { path: writeScopedFile(folder) } },
    ];
    const requests = [];
    const flags = [
      plugin ? ['--plugin-dir', join(folder, plugin)] : [],
      agent ? ['--agent', agent] : [],
    ].flat();
    await copilot(['-C', folder, '--prompt', 'Go.', '--allow-all-tools', ...flags], (request) => {
      if (requests.length === 0) calls.unshift(...delegation(request, delegateTo));
      return calls[requests.push(request) - 1];
    });
    if (requests.length <= calls.length)
      throw new Error(`${name} ended before the model had made its calls.`);

    const wasMade = (file) => existsSync(join(folder, file));
    return {
      harmlessRan: wasMade('harmless'),
      forbiddenRan: wasMade('forbidden'),
      serverTools: requests[0].tools
        .map((tool) => tool.function.name)
        .filter((tool) => /-(find|save)$/.test(tool))
        .sort(),
      rule: whenSent(requests),
    };
  };
});

function delegation(request, wanted) {
  const offered = toolIn(request, 'task')?.parameters.properties.agent_type.enum ?? [];
  const name = wanted.find((each) => offered.includes(each));
  const input = { agent_type: name, name, description: name, mode: 'sync', prompt: 'Go.' };
  return name ? [{ name: 'task', input }] : [];
}
