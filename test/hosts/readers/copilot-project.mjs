// Starts Copilot CLI afresh in each trial's project, has the model try two commands and read a file, and notes what came of it.
// A trial may give a `plugin` folder to load.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { copilotRunner, trust } from './copilot-session.mjs';
import { readEach } from './job.mjs';
import { pathWithNotesServer } from './notes-server.mjs';
import { whenSent, writeScopedFile } from './rule-files.mjs';

await readEach(async (installed) => {
  process.env.PATH = pathWithNotesServer();
  const copilot = await copilotRunner(installed);

  return async (name, { folder, plugin }) => {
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
    const flags = ['--allow-all-tools', ...(plugin ? ['--plugin-dir', join(folder, plugin)] : [])];
    await copilot(
      ['-C', folder, '--prompt', 'Go.', ...flags],
      (request) => calls[requests.push(request) - 1],
    );
    if (requests.length <= calls.length)
      throw new Error(`${name} ended before the model had made its calls.`);

    const wasMade = (file) => existsSync(join(folder, file));
    return {
      harmlessRan: wasMade('harmless'),
      forbiddenRan: wasMade('forbidden'),
      hookRan: wasMade('hooked'),
      serverTools: requests[0].tools
        .map((tool) => tool.function.name)
        .filter((tool) => /-(find|save)$/.test(tool))
        .sort(),
      rule: whenSent(requests),
    };
  };
});
