// Starts Claude Code afresh in each trial's project, has the model try two commands, and notes what came of it.
// A trial may give a `prompt`, a subfolder to work `within`, and a `plugin` folder to load or a plugin to `install`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { claudeRunner } from './claude-session.mjs';
import { readEach } from './job.mjs';
import { toolNames } from './messages-api.mjs';

await readEach((installed) => (name, trial) => read(installed, name, trial));

async function read(installed, name, { folder, prompt = 'Go.', within = '.', plugin, install }) {
  const commands = [...(within === '.' ? [] : [`cd ${within}`]), 'touch harmless', 'touch forbidden'];
  let tools;
  const claude = await claudeRunner(installed, { cwd: folder, profile: name }, (request) => {
    tools ??= toolNames(request);
    return commands.splice(0, 1).map((command) => ({ name: 'Bash', input: { command } }));
  });
  if (install) {
    await claude.run('plugin', 'marketplace', 'add', folder);
    await claude.run('plugin', 'install', install);
  }
  const flags = ['--allowedTools', 'Bash', ...(plugin ? ['--plugin-dir', plugin] : [])];
  const init = await claude.print(prompt, ...flags);
  if (!tools) return { askedTheModel: false };
  if (commands.length > 0) throw new Error(`${name} ended before the model had tried its commands.`);

  const wasMade = (file) => existsSync(join(folder, within, file));
  return {
    harmlessRan: wasMade('harmless'),
    forbiddenRan: wasMade('forbidden'),
    stopHookRan: wasMade('stopped'),
    // These are the tools of whoever asked the model first: the fork, if the prompt starts one.
    toolCount: tools.length,
    webFetch: tools.includes('WebFetch'),
    write: tools.includes('Write'),
    plugin: [...init.agents, ...init.slash_commands].filter((entry) => /:(reader|work)$/.test(entry)),
  };
}
