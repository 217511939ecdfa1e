// What each host's table makes of a path.
import { expect, test } from 'vitest';
import { Policy } from '../../src/engine/policy.js';
import { Carriers } from '../../src/gate/carriers.js';
import { HOSTS } from '../../src/hosts/hosts.js';
import { diskTree } from '../../src/trees/disk.js';
import { Locator } from '../../src/workspace/locator.js';
import { tree } from '../support/tree.js';

function located(preset, path) {
  const root = tree({ [path]: '', 'p/gemini-extension.json': '{"name":"p"}' });
  return [`${root}/${path}`, new Locator(diskTree([root]), new Policy({ preset }, root))];
}

test.each([
  ['copilot', '.github/agents/my-readme.md', 'agent my-readme'],
  ['copilot', '.copilot/agents/readme.md.md', 'agent readme.md'],
  ['copilot', '.github/agents/a.agent.b.md', 'agent a.agent.b'],
  ['copilot', '.github/chatmodes/a.chatmode.md', 'agent a'],
  ['copilot', '.github/prompts/a.prompt.md', 'prompt a'],
  ['copilot', '.github/instructions/a/b.instructions.md', 'instructions a/b.instructions.md'],
  ['auto', 'a.chatmode.md', 'agent'],
  ['auto', 'a.prompt.md', 'prompt'],
  ['auto', 'a.instructions.md', 'instructions'],
  ['opencode', '.opencode/agents/a/b.md', 'agent a/b'],
  ['opencode', '.opencode/modes/ab.md', 'agent ab'],
  ['opencode', '.opencode/command/a/b.md', 'command a/b'],
  ['gemini', '.gemini/agents/ab.md', 'agent'],
  ['gemini', '.gemini/agents/a.md.MD', 'agent skipped'],
  ['gemini', '.gemini/agents/old/ab.md', 'agent skipped optional'],
  ['gemini', 'p/agents/a.md', 'agent'],
  ['cursor', '.cursor/agents/a/b.mdc', 'agent b'],
  ['cursor', '.cursor/agents/a.md.markdown', 'agent a.md'],
])('to %s, %s is: %s', (preset, file, role) => {
  const [path, locator] = located(preset, file);
  const said = ({ kind, naming, skipped, optional }) =>
    [kind, naming?.of(undefined), skipped && 'skipped', optional && 'optional'].filter(Boolean).join(' ');
  expect(locator.rolesOf(path).map(said)).toEqual([role]);
});

test.each(
  `.github/agents/a/b.md .github/agents/a.agent.md.txt .github/chatmodes/a.chatmode.md.txt .github/prompts/a.prompt.md.txt
  .github/instructions/a.instructions.md.txt a.agent.md.md a.prompt.md.md a.instructions.md.md .opencode/agent/a.md.txt
  .opencode/mode/a/b.md .opencode/mode/a.md.txt .opencode/command/a.md.txt .gemini/agents/a.md.txt .gemini/agents/_a/b.md
  .gemini/agents/a/b.md.txt .cursor/agents/a.md.txt`.split(/\s+/),
)('no host loads %s', (file) => {
  const [path, locator] = located('auto', file);
  expect(locator.rolesOf(path)).toEqual([]);
});

test.each([
  ['copilot', /servers/, '.vscode/mcp.json .github/mcp.json .mcp.json'],
  ['copilot', /hooks/, '.github/hooks/a.json .claude/settings.local.json'],
  ['cursor', /servers/, '.cursor/mcp.json'],
  ['cursor', /hooks/, '.cursor/hooks.json .claude/settings.json'],
  ['cursor', /permissions/, '.cursor/cli.json'],
  ['gemini', /hooks/, '.gemini/settings.json p/hooks/hooks.json'],
  ['gemini', /commands/, '.gemini/commands/a/b.toml p/commands/a.toml'],
  ['gemini', /permissions/, '.gemini/policies/a.toml p/policies/a.toml'],
  ['gemini', /environment/, '.gemini/.env .gemini/sandbox.Dockerfile'],
  ['opencode', /permissions/, 'opencode.json'],
  ['opencode', /code/, '.opencode/tools/a.ts'],
  ['opencode', /dependencies/, '.opencode/package.json'],
])('%s takes %s from %s', (preset, does, files) => {
  const carriers = new Carriers(HOSTS.filter(({ name }) => name === preset));
  for (const file of files.split(' ')) {
    expect(carriers.at(...located(preset, file))).toMatchObject([{ does: expect.stringMatching(does) }]);
  }
});

test.each([
  ['copilot', 'execute', 'hooks mcp-servers mcpServers servers command args'],
  ['cursor', '', 'hooks mcpServers command args'],
  [
    'gemini',
    'run_shell_command',
    'hooks mcp_servers mcpServers auth command args discoveryCommand callCommand',
  ],
  ['opencode', 'bash *', 'mcp plugin lsp formatter'],
])('%s runs code through the tools %j, and the files named under %j', (preset, tools, keys) => {
  const { riskiest = [], runKeys } = HOSTS.find(({ name }) => name === preset);
  expect([riskiest.join(' '), runKeys]).toEqual([tools, expect.arrayContaining(keys.split(' '))]);
});
