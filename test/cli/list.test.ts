import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { listAsMarkdown, listAsText } from '../../src/cli/report/list.js';
import { listAuthority } from '../../src/index.js';
import { cli } from '../support/cli.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';

const agent = (name, ...lines) => ({
  [`.claude/agents/${name}.md`]: md(`name: ${name}`, 'description: b', ...lines),
});
const FILES = {
  ...agent('a', 'tools: Read, Grep'),
  ...agent('b', 'tools: Read, Grep'),
  ...agent('c', 'disallowedTools: Bash'),
  '.claude/commands/broken.md': BROKEN,
  '.github/copilot-instructions.md': '',
  '.mcp.json': '{"mcpServers": {"db": {"command": "db", "env": {"TOKEN": "SECRET"}}}}',
};
const text = (files) => stripVTControlCharacters(listAsText(listAuthority(files)).join('\n'));

test('the text goes from the riskiest, joins files that are alike, and shows where hosts differ', () => {
  expect(text(FILES)).toBe(`Servers, which start by themselves
  .mcp.json:1
    db: db (with env.TOKEN)

Tools that each agent can use
  .claude/agents/a.md:4
  .claude/agents/b.md:4
    Read, Grep
  .claude/agents/c.md (only in Claude Code)
    every tool except Bash
  .claude/agents/c.md (only in GitHub Copilot)
    every tool

Files with errors, which a host may read differently. The "check" command explains them
  .claude/commands/broken.md

Skills, commands and agents, as read by Claude Code and GitHub Copilot
  .claude/agents/a.md  a
  .claude/agents/b.md  b
  .claude/agents/c.md  c

Found 1 server, 3 agents and 1 file with errors.`);
});

test('of many files that are unread for one reason, ten are named', () => {
  const printed = text(filled('', ...Array.from({ length: 25 }, (_, n) => `.claude/${n}.toml`)));
  expect(printed.match(/\.toml/g)).toHaveLength(10);
  expect(printed).toMatch(/and 15 more files.*Found 25 unread files\./s);
});

test('a script keeps its lines', () => {
  expect(text({ '.claude/commands/c.md': '```!\nset -e\r\nmake\n```' })).toContain(
    '\n    set -e\n      | make\n',
  );
});

test("a file's text stays inert", () => {
  const list = listAuthority({
    '.claude/commands/\x1B[2J|`.md': '```!\necho \x1B[2J | `a`\n::error::b\n```',
  });
  for (const line of [...listAsText(list).map(stripVTControlCharacters), ...listAsMarkdown(list)])
    expect(line).toMatch(/^[ -~]*$/);
  const outsideSpans = listAsMarkdown(list).map((line) => line.replace(/`[^`]*`/g, ''));
  expect(outsideSpans.join('\n')).not.toMatch(/echo|2J|`/);
});

test.each(['text', 'markdown', 'json'])('in %s it exits 0 despite errors, and prints no secret', (format) => {
  const { status, stdout, stderr } = cli(tree(FILES), ['list', '--format', format]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain('env.TOKEN');
  expect(stdout).not.toContain('SECRET');
  if (format === 'json') expect(JSON.parse(stdout)).toEqual(listAuthority(FILES));
});

test('--tool keeps what can use it', () => {
  const { stdout } = cli(tree(FILES), ['list', '--tool', 'Write', '--preset', 'claude', '--format', 'json']);
  expect(JSON.parse(stdout).definitions).toMatchObject([{ name: 'c' }]);
});

test("a downloaded folder's own config hides nothing in silence, and nothing at all from outside", () => {
  const base = tree({
    'p/.mcp.json': FILES['.mcp.json'],
    'p/s/SKILL.md': md(),
    'p/frontmatter.config.json': '{"ignore": [".mcp.json"]}',
  });
  expect(cli(join(base, 'p'), ['list']).stderr).toContain('frontmatter.config.json chooses which files');
  expect(cli(base, ['list', 'p'])).toMatchObject({ stdout: expect.stringContaining('1 server'), stderr: '' });
});
