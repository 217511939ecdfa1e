// Asks Copilot CLI's server what it knows: its schema, its tools, its own agents, and which hooks it would load.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createMessageConnection } from 'vscode-languageserver/node';
import { copilotProgram, trust } from './copilot-session.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  trust(process.cwd());
  const { program, env } = await copilotProgram(installed, () => undefined);
  const { stdout, stdin } = spawn(program, ['--server', '--stdio'], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const server = createMessageConnection(stdout, stdin);
  server.listen();
  // The program unpacks its schema as it starts.
  await server.sendRequest('ping', {});

  return async (name, { hooks }) => {
    if (name === 'schema') {
      const versions = join(homedir(), '.cache/copilot/pkg/linux-x64');
      const file = join(
        versions,
        readdirSync(versions).find((each) => /^\d/.test(each)),
        'schemas/api.schema.json',
      );
      return { definitions: JSON.parse(readFileSync(file, 'utf8')).definitions };
    }
    if (!hooks) return server.sendRequest(name, {});
    const folder = mkdtempSync(join(process.cwd(), 'project-'));
    for (const inner of ['.git', '.github/hooks']) mkdirSync(join(folder, inner), { recursive: true });
    writeFileSync(join(folder, '.github/hooks/trial.json'), JSON.stringify({ hooks }));
    return (await server.sendRequest('hooks.discover', { projectPaths: [folder] })).hooks.length > 0;
  };
});
