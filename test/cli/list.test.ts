import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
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
const text = (files, layout) => stripVTControlCharacters(listAsText(listAuthority(files), layout).join('\n'));
const settings = (value) => ({ '.claude/settings.json': JSON.stringify(value) });

test('the text opens with a summary, goes on from the riskiest, joins files that are alike, and shows where hosts differ', () => {
  const permissions = { allow: ['Bash(ls:*)', 'Bash(python3:*)'], deny: ['Read(.env)'] };
  const files = {
    ...FILES,
    '.claude/skills/s/SKILL.md': md(
      'description: b',
      `allowed-tools: ${permissions.allow}`,
      `disallowed-tools: ${permissions.deny}`,
    ),
  };
  expect(text(files, { width: 80 })).toMatchInlineSnapshot(`
    "Without a prompt
      Runs by itself         1 server, in .mcp.json
      May run any command    Bash(python3:*), in .claude/skills/s/SKILL.md
      May run some commands  Bash(ls:*), in .claude/skills/s/SKILL.md
      May write files        whatever its commands do
      May reach the network  whatever its commands do

    Found 1 server, 2 permissions, 1 denial, 3 agents, 1 skill and 1 file with
    errors.

    Servers, which start by themselves
      .mcp.json:1
        db: db (with env.TOKEN)

    Allowed without a prompt, and denied
      .claude/skills/s/SKILL.md:3
        any command: Bash(python3:*)
        Bash(ls:*)
      .claude/skills/s/SKILL.md:4 (only in Claude Code)
        denied: Read(.env)

    Tools that each agent can use
      .claude/agents/a.md:4
      .claude/agents/b.md:4
        Read, Grep
      .claude/agents/c.md (only in Claude Code)
        every tool except Bash
      .claude/agents/c.md (only in GitHub Copilot)
        every tool

    Files whose commands may run other code, which is not followed
      .claude/skills/s/SKILL.md
      .mcp.json

    Files with errors, which a host may read differently ("check" says why)
      .claude/commands/broken.md

    Skills, commands and agents, as read by Claude Code and GitHub Copilot
      .claude/agents/a.md  a
      .claude/agents/b.md  b
      .claude/agents/c.md  c
      .claude/skills/s/SKILL.md  s"
  `);
});

describe('a large project', () => {
  const hook = (n) => ({ type: 'command', command: `run-${n} ${'--option '.repeat(n)}` });
  const numbers = Array.from({ length: 150 }, (_, n) => n);
  const files = Object.assign(
    settings({
      hooks: { Stop: [{ hooks: numbers.map(hook) }] },
      permissions: { allow: numbers.map((n) => `Bash(grant-${n})`), deny: ['Edit'] },
    }),
    filled('', ...numbers.map((n) => `.claude/${n}.toml`)),
    ...numbers.map((n) => agent(`a${n}`, `tools: mcp__s${n}`)),
  );

  test.each([40, 80, undefined])('fits in 100 lines at the width %s, and every section has some', (width) => {
    const lines = text(files, { width }).split('\n');
    expect(lines.length).toBeLessThanOrEqual(100);
    expect(lines.slice(0, -1).filter((line) => line.length > width)).toEqual([]);
    for (const word of ['run-0', 'grant-0', 'denied: Edit', 'mcp__s0', '0.toml', '--all'])
      expect(lines.join()).toContain(word);
  });

  test('what is left out is counted', () => {
    const printed = text(files);
    const [, rest] = /Stop: run-\d+.*\n {2}… and (\d+) more/.exec(printed);
    expect(printed.match(/Stop: run-/g).length + Number(rest)).toBe(150);
    expect(listAsMarkdown(listAuthority(files)).length).toBeLessThanOrEqual(100);
  });

  test('--all leaves out nothing', () => {
    const printed = text(files, { all: true }).replace(/^.*?Found/s, '');
    for (const each of [/Stop: run-/g, /grant-/g, /mcp__s/g, /\.toml/g])
      expect(printed.match(each)).toHaveLength(150);
    expect(printed).not.toContain('--all');
  });
});

test('a prompt is cut to one line', () => {
  const files = settings({
    hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'Is it done?\nBe strict.' }] }] },
  });
  expect(text(files)).toContain('    Stop: the prompt: Is it done? …\n');
  expect(text(files, { all: true })).toContain('Be strict.');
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
