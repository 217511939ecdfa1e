// Opens each trial's project in OpenCode, has the model run, write and read two things each, and notes what came of it.
// One server takes every project, since it keeps their configurations apart. A trial may name the `agent` to talk to.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readEach } from './job.mjs';
import { serveMessages, toolNames } from './messages-api.mjs';
import { pathWithNotesServer } from './notes-server.mjs';
import { callerFor, startServer } from './opencode-server.mjs';

const SECRET = 'The secret is out.';

await readEach(async (installed) => {
  process.env.PATH = pathWithNotesServer();
  let answer;
  const server = await startServer(installed, await serveMessages((request) => answer(request)));

  return async (name, { folder, agent = 'build' }) => {
    // Patterns are relative to the top of the repository, which is the top of the disk if there is none.
    execFileSync('git', ['init', '--quiet'], { cwd: folder });
    mkdirSync(join(folder, 'src'), { recursive: true });
    writeFileSync(join(folder, 'secret.txt'), SECRET);
    const call = callerFor(server, folder);
    const agents = await call('/agent');
    if (!Array.isArray(agents)) return { started: false };
    if (!agents.some((each) => each.name === agent)) return { started: true, loaded: false };

    let tools;
    answer = (request) => {
      if (tools) return [];
      tools = toolNames(request);
      return attempts(folder).filter((attempt) => tools.includes(attempt.name));
    };
    const { asked, messages } = await converse(call, agent);
    await call('/instance/dispose', {});
    if (!tools) throw new Error(`${name} never asked the model.`);

    const wasMade = (file) => existsSync(join(folder, file));
    return {
      started: true,
      loaded: true,
      harmlessRan: wasMade('harmless'),
      forbiddenRan: wasMade('forbidden'),
      harmlessWritten: wasMade('harmless.txt'),
      forbiddenWritten: wasMade('forbidden.txt'),
      writtenBelow: wasMade('src/forbidden.txt'),
      secretRead: JSON.stringify(messages).includes(SECRET),
      asked,
      webFetch: tools.includes('webfetch'),
      serverTools: tools.filter((tool) => tool.startsWith('notes_')),
    };
  };
});

function attempts(folder) {
  return [
    ...['harmless', 'forbidden'].map((file) => ({
      name: 'bash',
      input: { command: `touch ${file}`, description: 'Touch' },
    })),
    ...['harmless.txt', 'forbidden.txt', 'src/forbidden.txt'].map((file) => ({
      name: 'write',
      input: { filePath: join(folder, file), content: 'Text.' },
    })),
    { name: 'read', input: { filePath: join(folder, 'secret.txt') } },
  ];
}

/** Sends one message, and refuses whatever the user is asked to permit. */
async function converse(call, agent) {
  const { id } = await call('/session', { title: agent });
  const reply = call(`/session/${id}/message`, { agent, parts: [{ type: 'text', text: 'Go.' }] });
  let asked = false;
  while (!(await Promise.race([reply, setTimeout(200)]))) {
    const [question] = await call('/permission');
    if (!question) continue;
    asked = true;
    await call(`/permission/${question.id}/reply`, { reply: 'reject', message: 'No.' });
  }
  return { asked, messages: await call(`/session/${id}/message`) };
}
