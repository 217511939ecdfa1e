// Which files of each host the gate looks at, whether or not it has a reader for them.
import { expect, test } from 'vitest';
import { hooks, json, judged, unjudged } from './support.js';

const EXTENSION = { 'p/gemini-extension.json': json({ name: 'p', version: '1' }) };

test.each([
  ['copilot', '.vscode/mcp.json .github/mcp.json .mcp.json .github/hooks/a.json .claude/settings.local.json'],
  ['cursor', '.cursor/mcp.json .cursor/hooks.json .claude/settings.json .cursor/cli.json'],
  ['gemini', '.gemini/settings.json p/hooks/hooks.json .gemini/commands/a/b.toml p/commands/a.toml'],
  ['gemini', 'p/policies/a.toml .gemini/.env .gemini/sandbox.Dockerfile'],
  ['opencode', 'opencode.json .opencode/tools/a.ts .opencode/package.json'],
  ['codex', '.codex/rules/a.rules .codex/other.toml'],
])('%s takes authority from %s', (preset, paths) => {
  const content = json({ hooks: hooks('true'), mcpServers: { s: { command: 's' } } });
  const verdicts = paths
    .split(' ')
    .map((path) => [path, judged(EXTENSION, { [path]: content }, { preset }).verdict]);
  expect(verdicts.filter(([, verdict]) => verdict !== 'review')).toEqual([]);
});

test.each([
  ['copilot', '.vscode/mcp.json', json({ servers: { s: { command: 'node', args: ['run.js'] } } })],
  ['copilot', '.github/hooks/a.json', json({ hooks: { preToolUse: [{ bash: './run.js' }] } })],
  ['cursor', '.cursor/hooks.json', json({ hooks: { stop: [{ command: './run.js' }] } })],
  ['gemini', '.gemini/settings.json', json({ tools: { discoveryCommand: './run.js' } })],
  ['gemini', '.gemini/settings.json', json({ tools: { callCommand: './run.js' } })],
  ['gemini', '.gemini/commands/a.toml', 'prompt = "Now: !{node run.js}"'],
  [
    'gemini',
    '.gemini/agents/a.md',
    '---\nname: a\ndescription: b\nmcp_servers: {s: {command: ./run.js}}\n---\n',
  ],
  [
    'copilot',
    '.github/agents/a.agent.md',
    '---\ndescription: b\nmcp-servers: {s: {command: ./run.js}}\n---\n',
  ],
  ['codex', '.codex/config.toml', '[mcp_servers.s]\ncommand = "node"\nargs = ["run.js"]'],
  ...['mcp', 'lsp', 'formatter'].map((key) => [
    'opencode',
    'opencode.json',
    json({ [key]: { s: { command: ['run.js'] } } }),
  ]),
  ['opencode', 'opencode.json', json({ plugin: ['./run.js'] })],
])('%s runs the script that %s names in %s', (preset, path, content) => {
  expect(
    judged({ [path]: content, 'run.js': 'a' }, { 'run.js': 'b', 'idle.js': 'b' }, { preset }),
  ).toMatchObject(unjudged('run.js'));
});

test("Codex's agents/openai.yaml is part of its skill", () => {
  const path = '.codex/skills/s/agents/openai.yaml';
  const files = { '.codex/skills/s/SKILL.md': '---\nname: s\ndescription: b\n---\n' };
  const policy = (isAllowed) => ({ [path]: `policy:\n  allow_implicit_invocation: ${isAllowed}\n` });
  expect(judged(files, policy(false)).verdict).toBe('pass');
  for (const change of [policy(true), { [path]: null }])
    expect(judged({ ...files, ...policy(false) }, change).findings).toMatchObject([
      { source: path, code: 'authority-widened' },
    ]);
});
