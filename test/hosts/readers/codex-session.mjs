import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const programIn = (installed) =>
  join(installed, '@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex');

/** Makes a home for Codex in which it trusts the project. With a provider of our own, it asks for no login. */
export function codexEnvironment(name, project, mockUrl) {
  const home = join(process.env.HOME, `.codex-${name}`);
  const config = [
    'model = "mock"',
    'model_provider = "mock"',
    // Otherwise it ends only after it has waited some seconds for a network that is not there.
    'analytics.enabled = false',
    `model_providers.mock = { name = "mock", base_url = "${mockUrl}", wire_api = "responses" }`,
    `projects.${JSON.stringify(project)}.trust_level = "trusted"`,
  ];
  mkdirSync(home);
  writeFileSync(join(home, 'config.toml'), `${config.join('\n')}\n`);
  return { ...process.env, CODEX_HOME: home };
}

/** Starts Codex's server. The function that it gives sends one request, and gives the reply's `result` or `error`. */
export async function startServer(installed, env, ...flags) {
  const { stdin, stdout } = spawn(programIn(installed), ['app-server', ...flags], {
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const lines = createInterface(stdout)[Symbol.asyncIterator]();
  const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
  let lastId = 0;
  async function request(method, params) {
    send({ id: ++lastId, method, params });
    for (;;) {
      const { done, value } = await lines.next();
      if (done) throw new Error(`The server ended before it answered ${method}.`);
      const reply = JSON.parse(value);
      if (reply.id === lastId) return reply;
    }
  }
  await request('initialize', { clientInfo: { name: 'test', version: '1' } });
  send({ method: 'initialized' });
  return request;
}
