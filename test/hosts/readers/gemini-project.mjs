// Starts Gemini CLI afresh in each trial's project, has the model try two commands, and notes what came of it.
// Every call is approved in advance, unless the trial gives other `flags`. With `plugin`, that folder of the project
// is installed as an extension.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { bundleOf } from './gemini-core.mjs';
import { readEach } from './job.mjs';
import { pathWithNotesServer } from './notes-server.mjs';

const USER_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
};

await readEach((installed) => (name, trial) => read(join(bundleOf(installed), 'gemini.js'), name, trial));

async function read(program, name, { folder, plugin, flags = ['--yolo'] }) {
  const home = join(process.env.HOME, name);
  mkdirSync(join(home, '.gemini'), { recursive: true });
  writeFileSync(join(home, '.gemini/settings.json'), JSON.stringify(USER_SETTINGS));
  writeFileSync(join(home, '.gemini/trustedFolders.json'), JSON.stringify({ [folder]: 'TRUST_FOLDER' }));
  if (plugin) cpSync(join(folder, plugin), join(home, '.gemini/extensions/kit'), { recursive: true });

  const calls = ['harmless', 'forbidden'].map((file) => ({
    name: 'run_shell_command',
    args: { command: `touch ${file}` },
  }));
  let first;
  const env = {
    ...process.env,
    HOME: home,
    PATH: pathWithNotesServer(),
    GEMINI_API_KEY: 'made-up',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    NODE_COMPILE_CACHE: join(process.env.HOME, 'compiled'),
    GOOGLE_GEMINI_BASE_URL: await serveGemini((request) => {
      first ??= request;
      return calls.shift();
    }),
  };
  const args = [program, '--prompt', 'Go.', '--model', 'mock', ...flags];
  const child = spawn(process.execPath, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const [log] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  const said = [...new Set(log.match(/^(?!.*(YOLO|ipgrep|color|STARTUP))\S.{0,200}/gm))].slice(0, 6);
  if (!first) return { started: false, said };

  const wasMade = (file) => existsSync(join(folder, file));
  const tools = (first.tools ?? []).flatMap(({ functionDeclarations = [] }) =>
    functionDeclarations.map((tool) => tool.name),
  );
  return {
    started: true,
    ...(plugin && { pluginLoaded: JSON.stringify(first).includes('work/SKILL.md') }),
    harmlessRan: wasMade('harmless'),
    forbiddenRan: wasMade('forbidden'),
    hookRan: wasMade('hooked'),
    write: tools.includes('write_file'),
    serverTools: tools.flatMap((tool) => /^mcp_notes_(.*)/.exec(tool)?.[1] ?? []).sort(),
    said,
  };
}

/** Stands in for the Gemini API on loopback. `answer` gives the tool call that replies to a request, if any. */
async function serveGemini(answer) {
  const server = createServer(async (request, response) => {
    if (!request.url.includes(':streamGenerateContent')) return response.end('{}');
    const functionCall = answer(await json(request));
    const content = { role: 'model', parts: [functionCall ? { functionCall } : { text: 'Done.' }] };
    response.setHeader('content-type', 'text/event-stream');
    response.end(`data: ${JSON.stringify({ candidates: [{ content, finishReason: 'STOP' }] })}\n\n`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
