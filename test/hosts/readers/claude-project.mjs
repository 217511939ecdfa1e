// Starts Claude Code afresh in each trial's project, has the model try two commands, and notes what came of it.
// A trial may give:
//   prompt     What the user types.
//   within     A subfolder to work in.
//   plugin     The folder of a plugin to load. `install` names one to install from the project's marketplace.
//   agent      The main agent.
//   approve    The tools that need no prompt. By default those are the ones that the model calls.
//   call       One tool call to try in place of the commands. It is noted as `ran`, `refused`, `asked` or `failed`.
//   server     The name under which to start the trial's MCP server. In a file, its command is `notes-server`.
//   sent       Text to look for in what the model is sent.
//   isTrusted  The user has trusted the project's folder.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeRunner, toolResults } from './claude-session.mjs';
import { readEach, TOOL_SERVER } from './job.mjs';
import { toolNames } from './messages-api.mjs';

await readEach((installed) => {
  const bin = join(process.env.HOME, 'bin');
  mkdirSync(bin);
  const script = `#!/bin/sh\nexec "${TOOL_SERVER.command}" "${TOOL_SERVER.args[0]}"\n`;
  writeFileSync(join(bin, 'notes-server'), script, { mode: 0o755 });
  process.env.PATH += `:${bin}`;
  return (name, trial) => read(installed, name, trial);
});

async function read(installed, name, trial) {
  const { folder, prompt = 'Go.', within = '.', plugin, install, agent, call, server, sent } = trial;
  const commands = [...(within === '.' ? [] : [`cd ${within}`]), 'touch harmless', 'touch forbidden'];
  const calls = call
    ? [{ input: {}, ...call }]
    : commands.map((command) => ({ name: 'Bash', input: { command } }));
  const { approve = [calls[0].name] } = trial;
  const requests = [];
  if (trial.isTrusted) trust(name, folder);
  const claude = await claudeRunner(installed, { cwd: folder, profile: name }, (request) => {
    requests.push(request);
    return calls.splice(0, 1);
  });
  if (install) {
    await claude.run('plugin', 'marketplace', 'add', folder);
    await claude.run('plugin', 'install', install);
  }
  const flags = [
    approve.length > 0 && ['--allowedTools', approve.join(',')],
    plugin && ['--plugin-dir', plugin],
    agent && ['--agent', agent],
    server && ['--mcp-config', JSON.stringify({ mcpServers: { [server]: TOOL_SERVER } })],
  ];
  const init = await claude.print(prompt, ...flags.filter(Boolean).flat());
  if (requests.length === 0) return { askedTheModel: false };
  if (calls.length > 0) throw new Error(`${name} ended before the model had tried its calls.`);

  const wasMade = (file) => existsSync(join(folder, within, file));
  // These are the tools of whoever asked the model first: the fork, if the prompt starts one.
  const tools = toolNames(requests[0]);
  return {
    harmlessRan: wasMade('harmless'),
    forbiddenRan: wasMade('forbidden'),
    stopHookRan: wasMade('stopped'),
    hookRan: wasMade('hooked'),
    toolCount: tools.length,
    webFetch: tools.includes('WebFetch'),
    write: tools.includes('Write'),
    plugin: [...init.agents, ...init.slash_commands].filter((entry) => /:(reader|work)$/.test(entry)),
    ...(call && outcomeOf(requests.flatMap(toolResults)[0])),
    ...(sent && { isSent: JSON.stringify(requests).includes(sent) }),
  };
}

function outcomeOf({ is_error, content }) {
  if (!is_error) return { call: 'ran' };
  const said = JSON.stringify(content).slice(0, 200);
  if (/haven't granted|requires approval/.test(said)) return { call: 'asked' };
  return /denied|No such tool|hook error/.test(said) ? { call: 'refused' } : { call: 'failed', said };
}

function trust(profile, folder) {
  const settings = join(process.env.HOME, `.claude${profile}`);
  mkdirSync(settings);
  const projects = { [folder]: { hasTrustDialogAccepted: true } };
  writeFileSync(join(settings, '.claude.json'), JSON.stringify({ projects }));
}
