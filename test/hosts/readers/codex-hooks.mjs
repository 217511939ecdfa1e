// What Codex says of its hooks: their events, the schema of a handler, and the names that a matcher is tried on.
// The model calls every tool once. `aliases` are more names, of which we learn whether a hook under each one ran.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codexEnvironment, programIn, startServer } from './codex-session.mjs';
import { outputOf, readEach } from './job.mjs';
import { serveResponses } from './responses-api.mjs';

const PATCH = '*** Begin Patch\n*** Add File: patched\n+Text.\n*** End Patch\n';

await readEach((installed) => async (name, { aliases }) => {
  let calls;
  const mock = await serveResponses(({ tools }) => {
    calls ??= tools.flatMap((tool) => callsOf(tool));
    return calls.shift();
  });
  const env = codexEnvironment(name, process.cwd(), mock);
  const codex = (...args) => outputOf(programIn(installed), args, { env });
  const group = (matcher, command) => ({ matcher, hooks: [{ type: 'command', command }] });
  const PreToolUse = [
    group('*', '(cat; echo) >> calls'),
    ...aliases.map((alias) => group(alias, `touch ${alias}`)),
  ];
  execFileSync('git', ['init', '--quiet']);
  mkdirSync('.codex');
  writeFileSync('.codex/config.toml', '[hooks]\n');
  writeFileSync('.codex/hooks.json', JSON.stringify({ hooks: { PreToolUse } }));

  // Only a model of its catalogue gets apply_patch. One with a tool mode would get a single tool that runs code.
  const { models } = JSON.parse(await codex('debug', 'models'));
  const { slug } = models.find((model) => model.apply_patch_tool_type && !model.tool_mode);
  await codex('exec', '--dangerously-bypass-hook-trust', '--model', slug, 'Go.');
  const seen = readFileSync('calls', 'utf8')
    .match(/.+/g)
    .map((line) => JSON.parse(line).tool_name);

  await codex('app-server', 'generate-json-schema', '--experimental', '--out', 'schemas');
  const request = await startServer(installed, env);
  const { result } = await request('config/read', { cwd: process.cwd() });
  return {
    events: Object.keys(result.config.hooks),
    tools: [...new Set([...seen, ...aliases.filter((alias) => existsSync(alias))])],
    schema: JSON.parse(readFileSync('schemas/v2/ConfigRequirementsReadResponse.json', 'utf8')),
  };
});

function callsOf({ type, name, tools }, namespace) {
  if (type === 'namespace') return tools.flatMap((tool) => callsOf(tool, name));
  if (type === 'custom') return [{ type: 'custom_tool_call', name, input: PATCH }];
  // The tools for subagents are offered only once the model has searched for them.
  if (type === 'tool_search') return callsOf({ type: 'function', name: 'spawn_agent' }, 'multi_agent_v1');
  return type === 'function' ? [{ namespace, name, arguments: { cmd: 'true' } }] : [];
}
