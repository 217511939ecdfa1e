// Codex's server lists the skills that it loaded, and a debug command prints what the model would be told.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { outputOf, readEach } from './job.mjs';
import { serveMessages } from './messages-api.mjs';

await readEach(async (installed) => {
  const program = join(installed, '@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex');
  // Neither question reaches the mock, but with a provider of our own Codex asks for no login.
  const config = [
    'model="mock"',
    'model_provider="mock"',
    `model_providers.mock={ name="mock", base_url="${await serveMessages(() => [])}", wire_api="responses" }`,
  ].flatMap((setting) => ['--config', setting]);
  const prompt = await outputOf(program, [...config, 'debug', 'prompt-input', 'Go.']);
  const { skills, errors } = await listSkills(program, config);
  return (name) => ({
    loaded: skills.some(({ path }) => path.includes(name)),
    offered: prompt.includes(`${name}/SKILL.md`),
    why: errors.find(({ path }) => path.includes(name))?.message,
  });
});

async function listSkills(program, config) {
  const { stdin, stdout } = spawn(program, [...config, 'app-server'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 'start', method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  for await (const line of createInterface(stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 'list') return result.data[0];
    if (id !== 'start') continue;
    send({ method: 'initialized' });
    send({ id: 'list', method: 'skills/list', params: { cwds: [process.cwd()], forceReload: true } });
  }
  throw new Error('The server ended before it listed its skills.');
}
