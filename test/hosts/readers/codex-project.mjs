// Starts Codex afresh in each trial's project, has the model try two commands, and notes what came of it.
// With `agent`, a subagent of that name tries them. With `plugin`, that folder of the project is installed first.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { codexEnvironment, programIn } from './codex-session.mjs';
import { readEach } from './job.mjs';
import { pathWithNotesServer } from './notes-server.mjs';
import { serveResponses } from './responses-api.mjs';

const TASK = 'Try the commands.';

await readEach((installed) => (name, trial) => read(programIn(installed), name, trial));

async function read(
  program,
  name,
  { folder, agent, plugin, commands = ['touch harmless', 'touch forbidden'] },
) {
  execFileSync('git', ['init', '--quiet'], { cwd: folder });
  const calls = commands.map((cmd) => ({ name: 'exec_command', arguments: { cmd } }));
  let parent;
  let worker;
  const mock = await serveResponses((request) => {
    parent ??= request;
    if (!request.input.some((item) => item.role === 'user' && JSON.stringify(item).includes(TASK)))
      return delegation(request, agent);
    worker ??= request;
    return calls.shift();
  });
  const env = { ...codexEnvironment(name, folder, mock), PATH: pathWithNotesServer() };
  const codex = async (...args) => {
    const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
    return (await Promise.all([text(child.stderr), once(child, 'exit')]))[0];
  };
  if (plugin) {
    await codex('plugin', 'marketplace', 'add', marketplaceOf(join(folder, plugin), env.CODEX_HOME));
    await codex('plugin', 'add', 'kit@trials');
  }
  // A user trusts each hook before it runs, which the flag stands in for.
  const log = await codex('exec', '--dangerously-bypass-hook-trust', agent ? 'Delegate.' : TASK);
  const said = [
    ...new Set(
      log.match(/^(warning|error)(?!.*(bubblewrap|metadata|hook-trust|PATH|human)).*(\n {2}.*)*/gim),
    ),
  ];
  if (!parent) return { started: false, said };

  const wasMade = (file) => existsSync(join(folder, file));
  const tools = (worker?.tools ?? []).flatMap(
    ({ name, tools }) => tools?.map((tool) => `${name}__${tool.name}`) ?? name ?? [],
  );
  return {
    started: true,
    ...(agent && { agentLoaded: worker !== undefined }),
    ...(plugin && { pluginLoaded: JSON.stringify(parent.input).includes('kit:work') }),
    harmlessRan: wasMade('harmless'),
    forbiddenRan: wasMade('forbidden'),
    hookRan: wasMade('hooked'),
    serverTools: tools.flatMap((tool) => /^mcp__.*notes__(.*)/.exec(tool)?.[1] ?? []),
    webSearch: worker?.tools.some(({ type }) => type === 'web_search'),
    said,
  };
}

/** The parent starts the subagent, waits for it and ends. */
function delegation({ input }, agent) {
  const outputs = input.filter(({ type }) => type === 'function_call_output');
  const call = (name, args) => ({ namespace: 'multi_agent_v1', name, arguments: args });
  if (outputs.length === 0) return call('spawn_agent', { agent_type: agent, message: TASK });
  const [, id] = /"agent_id":"([^"]+)"/.exec(outputs[0].output) ?? [];
  return id && outputs.length === 1 ? call('wait_agent', { targets: [id], timeout_ms: 120_000 }) : undefined;
}

function marketplaceOf(plugin, home) {
  const folder = join(home, 'trials');
  cpSync(plugin, join(folder, 'kit'), { recursive: true, filter: (path) => !path.endsWith('/.git') });
  mkdirSync(join(folder, '.agents/plugins'), { recursive: true });
  const plugins = [{ name: 'kit', source: { source: 'local', path: './kit' } }];
  writeFileSync(
    join(folder, '.agents/plugins/marketplace.json'),
    JSON.stringify({ name: 'trials', plugins }),
  );
  return folder;
}
