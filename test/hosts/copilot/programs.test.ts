// Where Copilot CLI and VS Code differ: a file that only one drops is a warning, and a restriction that either loses counts.
import { expect, test } from 'vitest';
import { compare } from '../../support/engine.js';
import { file, messages, NAMED, verdicts } from '../support.js';

const AGENT = '.github/agents/a.agent.md';
const DROPPED = ['warning not-loaded copilot'];
const LOST = ['error ignored-field copilot'];

test.each([
  ['name: a', DROPPED],
  ['description: ""', []],
  ['description: 404', DROPPED],
  ['description: "\\ud83c\\udf31"', DROPPED],
  [`${NAMED}model: 4`, DROPPED],
  [`${NAMED}skills: a, b`, DROPPED],
  [`${NAMED}github: {toolsets: issues}`, DROPPED],
  [`${NAMED}mcp-servers: {a: {url: "https://example.com"}}`, DROPPED],
  [`${NAMED}mcp-servers: {a: {command: a, tools: ["*"]}}`, DROPPED],
  [`${NAMED}mcp-servers: {a: {command: a, args: [], tools: ["*"]}}`, []],
  [`${NAMED}hooks: {Stop: [{hooks: [{type: prompt, prompt: a}]}]}`, DROPPED],
  [`${NAMED}hooks: {Stop: a}`, DROPPED],
  [`${NAMED}agents: []`, ['warning ignored-field copilot']],
  [`${NAMED}agents: []\ntools: [read]`, []],
  ['name: general-purpose\ndescription: b\ntools: [read]', ['error not-loaded copilot']],
])('an agent with %j', (yaml, found) => {
  expect(verdicts({ [AGENT]: file(yaml) })).toEqual(found);
});

test.each([
  ['tools: [read]', '', LOST],
  ['tools: []', ' \n\n', LOST],
  ['tools: [read]', '<!-- Later. -->', []],
  ['tools: ["*"]', '', []],
])('an agent with %j and the body %j', (yaml, body, found) => {
  expect(verdicts({ [AGENT]: file(NAMED + yaml, body) })).toEqual(found);
});

test('the gate stops a change that only deletes the body', () => {
  const yaml = `${NAMED}tools: [read]`;
  expect(compare({ [AGENT]: file(yaml) }, { [AGENT]: file(yaml, '') }).verdict).toBe('block');
});

test.each([
  [{ '.github/agents/a.MD': file(NAMED) }, DROPPED],
  [{ [AGENT]: file(NAMED), '.github/agents/a.md': file('name: c\ndescription: d') }, DROPPED],
  [{ '.github/chatmodes/a.chatmode.md': file('tools: [read]', '') }, []],
  [{ '.github/skills/team/a/SKILL.md': file(NAMED) }, DROPPED],
  [{ '.copilot/agents/a.agent.md': file(NAMED) }, []],
  [{ '.copilot/agents/a.agent.md': file(NAMED), '.github/copilot-instructions.md': '' }, DROPPED],
])('the place of a file: %#', (files, found) => {
  expect(verdicts(files)).toEqual(found);
});

test.each([
  ['disallowedTools: Bash', LOST],
  ['tools: Read, Edit\ndisallowedTools: Write', LOST],
  ['permissionMode: plan', LOST],
  ['tools: Read\ndisallowedTools: Bash\npermissionMode: plan', []],
  ['maxTurns: 3\nmemory: user\ncolor: red', []],
])("Claude Code's agent with %j", (yaml, found) => {
  expect(verdicts({ '.claude/agents/a.md': file(NAMED + yaml) }, 'copilot')).toEqual(found);
});

test('a finding names the program, what is lost, and the remedy', () => {
  expect(messages({ '.claude/agents/a.md': file(`${NAMED}disallowedTools: Bash`) }, 'copilot')).toEqual([
    'Copilot CLI ignores "disallowedTools", so there this agent can use Bash. List its tools under "tools", which both hosts honour.',
  ]);
});
