import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { outputOf } from './job.mjs';

/**
 * Gives Copilot CLI's program, and the environment in which it asks a mock of the Chat Completions API. There `model`
 * gives the tool call that answers a request, if any.
 */
export async function copilotProgram(installed, model) {
  const server = createServer(async (request, response) => {
    const call = model(await json(request));
    response.setHeader('content-type', 'text/event-stream');
    response.end(`data: ${JSON.stringify(chunk(call))}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    ...process.env,
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_MODEL: 'mock',
    COPILOT_PROVIDER_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    COPILOT_PROVIDER_API_KEY: 'made-up',
  };
  return { program: join(installed, '@github/copilot-linux-x64/copilot'), env };
}

/** Gives a function that runs it with some arguments and a model. */
export async function copilotRunner(installed) {
  let currentModel;
  const { program, env } = await copilotProgram(installed, (request) => currentModel(request));
  return (args, model) => {
    currentModel = model;
    return outputOf(program, args, { env });
  };
}

/** A project's hooks and servers start only in a folder that the user has trusted for good. */
export function trust(folder) {
  mkdirSync(join(homedir(), '.copilot'), { recursive: true });
  writeFileSync(join(homedir(), '.copilot/config.json'), JSON.stringify({ trustedFolders: [folder] }));
}

function chunk(call) {
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = call
    ? { tool_calls: [{ index: 0, id: 'call', type: 'function', function: called }] }
    : { content: 'Done.' };
  const choice = {
    index: 0,
    delta: { role: 'assistant', ...delta },
    finish_reason: call ? 'tool_calls' : 'stop',
  };
  return { id: 'reply', choices: [choice] };
}

/** The first request that the host makes of the model, or undefined if it makes none. */
export async function firstRequest(copilot, ...args) {
  let first;
  await copilot(['--prompt', 'Go.', '--trust-folder', ...args], (request) => {
    first ??= request;
  });
  return first;
}

export const toolIn = ({ tools = [] }, name) => tools.find((tool) => tool.function.name === name)?.function;
