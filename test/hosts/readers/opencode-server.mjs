import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { serveMessages } from './messages-api.mjs';

/** Starts OpenCode's server on the project. `requestOf` sends an agent a message, and gives what it asks of the model. */
export async function startOpenCode(installed) {
  let asked;
  const model = await serveMessages((request) => {
    asked = request;
    return [];
  });
  const server = await startServer(installed, model);
  const { agents, call } = await openProject(server, process.cwd());

  async function requestOf(agent) {
    asked = undefined;
    const { id } = await call('/session', { title: agent });
    const reply = await call(`/session/${id}/message`, { agent, parts: [{ type: 'text', text: 'Go.' }] });
    if (!asked) throw new Error(`${agent} never asked the model: ${JSON.stringify(reply)}`);
    return asked;
  }
  return { agents, call, requestOf };
}

/**
 * One bad file fails the whole configuration, and the server remembers that of a folder. So it is given one copy of the
 * project after another, each without the file that it last named.
 */
async function openProject(server, source) {
  const directory = mkdtempSync(join(tmpdir(), 'project-'));
  cpSync(source, directory, { recursive: true });
  const call = callerFor(server, directory);
  const answer = await call('/agent');
  if (Array.isArray(answer)) return { agents: answer, call };
  if (answer.name !== 'ConfigInvalidError') throw new Error(`No list of agents: ${JSON.stringify(answer)}`);
  rmSync(answer.data.path);
  return openProject(server, directory);
}

/** Gives a function that asks the server about one project. With a body, it posts. */
export function callerFor(server, directory) {
  return async (path, body) => {
    const post = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await fetch(`${server}${path}?${new URLSearchParams({ directory })}`, body && post)).json();
  };
}

/** Gives the address of a new server, whose only model is the mock at `model`. */
export async function startServer(installed, model) {
  const program = join(installed, 'opencode-linux-x64/bin/opencode');
  const mock = {
    npm: '@ai-sdk/anthropic',
    options: { baseURL: `${model}/v1`, apiKey: 'made-up' },
    models: { mock: {} },
  };
  const env = {
    ...process.env,
    OPENCODE_PURE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: 'mock/mock', provider: { mock }, snapshot: false }),
  };
  const { stdout } = spawn(program, ['serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(stdout)) {
    const address = line.match(/listening on (\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error('The server ended before it listened.');
}
