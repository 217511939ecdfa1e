import { expect, test } from 'vitest';
import { fixFrontmatter } from '../../../src/index.js';
import { effective, file, messages, NAMED, testCodes, testPlaces, verdicts } from '../support.js';

const AGENT = '.gemini/agents/a.md';

testCodes('gemini-agent', [
  [
    `${NAMED}tools: [read_file, search_file_content, "mcp_*", mcp_notes_save, "mcp_notes_*", discovered_tool_a]`,
  ],
  [`${NAMED}mcp_servers: {notes: {command: notes, args: [a], other: 1}}`],
  ['name: a\nkind: remote\nagent_card_url: https://example.com/card'],
  ['name: a\nagent_card_json: "{}"'],
  ['name: a', 'missing-field'],
  ['name: A b\ndescription: b', 'invalid-value'],
  [`${NAMED}mcpServers: {}`, 'misspelled-field', 'unknown-field'],
  [`${NAMED}tools: read_file`, 'invalid-type'],
  ...['Read', 'mcp__notes', 'mcp_notes', '"mcp_notes_s*"', '"read_*"'].map((tool) => [
    `${NAMED}tools: [${tool}]`,
    'invalid-value',
  ]),
  [`${NAMED}kind: remote`, 'invalid-value'],
  [`${NAMED}agent_card_url: https://example.com\ntools: []`, 'invalid-value'],
  [`${NAMED}auth: {type: oauth}`, 'invalid-value'],
  [`${NAMED}model: 1_000`, 'host-misreads'],
]);

testPlaces('gemini-agent', [[`${NAMED}model: 1_0`, '1_0', 'model', /the file is dropped/]]);

test.each([
  [`${NAMED}color: red`, 'In Gemini CLI, the file is dropped'],
  ['- name: a\n  kind: remote', 'The header is a list'],
])('the finding for %j says "%s"', (yaml, words) => {
  expect(messages({ [AGENT]: file(yaml) })).toEqual([expect.stringContaining(words)]);
});

test('Gemini CLI refuses a byte order mark, which the fixer removes', () => {
  const { content, fixed } = fixFrontmatter({
    source: 'a.md',
    content: `\uFEFF${file(NAMED)}`,
    profile: 'gemini-agent',
  });
  expect([content, fixed.map(({ code }) => code)]).toEqual([file(NAMED), ['host-misreads']]);
});

test('a star is no limit, and Gemini CLI has limits of its own', () => {
  expect(effective('gemini-agent', `${NAMED}tools: ["*"]\nmax_turns: 5`)).toEqual({
    name: 'a',
    description: 'b',
    max_turns: 5,
    timeout_mins: 10,
  });
});

test.each([
  ['.gemini/agents/old/a.md', 'warning'],
  ['.gemini/agents/a.MD', 'error'],
])('%s is not loaded', (path, severity) => {
  expect(verdicts({ [path]: file(NAMED) })).toEqual([`${severity} not-loaded gemini`]);
});

test('only Gemini CLI objects to a key in an agent that it shares with Claude Code', () => {
  const files = {
    '.claude-plugin/plugin.json': '{"name":"p"}',
    'gemini-extension.json': '{"name":"p","version":"1"}',
    'agents/a.md': file(`${NAMED}color: red`),
  };
  expect(verdicts(files)).toEqual(['error unknown-field gemini']);
  expect(messages(files)[0]).toContain('In Gemini CLI');
});
