// The real hosts are held to these sentences by topics/broken-headers.mjs.
import { expect, test } from 'vitest';
import { file, messages } from './support.js';

const SKILL = 'skills/a/SKILL.md';
const [LOADS, LOSES, DROPS] = ['it loads as meant', 'the file loads without its keys', 'the file is dropped'];

/** The message up to its first comma after "In". */
const fatesOf = (path, content, preset) =>
  Array.from(
    messages({ [path]: content }, preset)[0].matchAll(/In ([^,.]*(?:, [A-Z][^,.]*)*), ([^,.]*)/g),
    ([, hosts, happens]) => `${hosts}: ${happens}`,
  );

test.each([
  [`.claude/${SKILL}`, 'description: When: asked', [`Claude Code: ${LOADS}`]],
  [`.claude/${SKILL}`, 'description: When asked:', [`Claude Code: ${LOSES}`]],
  [`.claude/${SKILL}`, 'argument-hint: [a] <b>', [`Claude Code: ${LOADS}`]],
  [`.claude/${SKILL}`, 'description: When: asked\nlicense: "a" b', [`Claude Code: ${LOSES}`]],
  [`.claude/${SKILL}`, 'description: When\n\n  <example>\n  user: Go', [`Claude Code: ${LOSES}`]],
  ['.claude/agents/a.md', 'name: a\ndescription: When\n<example>', [`Claude Code: ${DROPS}`]],
  ['.opencode/agents/a.md', 'permission:\n  *: deny', [`OpenCode: ${LOSES}`]],
  ['.opencode/agents/a.md', 'description: When: asked\npermission:\n  *: deny', [`OpenCode: ${DROPS}`]],
  ['.opencode/agents/a.md', 'mode: all\nmode: all', [`OpenCode: ${LOSES}`]],
  ['.github/agents/a.md', 'argument-hint: [a] [b]', [`Copilot CLI: ${DROPS}`, `VS Code: ${LOSES}`]],
  [
    `.agents/${SKILL}`,
    'name: a\ndescription: When: asked',
    [`Codex, VS Code, OpenCode and Gemini CLI: ${LOADS}`, `Copilot CLI: ${DROPS}`],
  ],
])('%s with %j', (path, yaml, fates) => {
  expect(fatesOf(path, file(yaml))).toEqual(fates);
});

test.each([
  ['a mistake of no known kind', file('description: [a')],
  ['a key twice, of which the host keeps one', file('model: opus\nmodel: haiku')],
  ['a block that the repair may spoil', file('description: When: asked\nlicense: >\n  MIT')],
  ['a comment that the repair may spoil', file('description: When: asked\nuser-invocable: false # a')],
  ['brackets with CRLF', file('argument-hint: [a] <b>').replaceAll('\n', '\r\n')],
])('nothing is promised of %s', (_, content) => {
  expect(fatesOf(`.claude/${SKILL}`, content)).toEqual([]);
});

test.each([
  ['a blank line above the header', `\n${file('description: b')}`, LOSES],
  ['a space after the dashes', file('description: b').replace('---', '--- '), LOADS],
  ['no closing line', '---\ndescription: b\nBody\n', LOSES],
])('%s', (_, content, happens) => {
  expect(fatesOf(`.claude/${SKILL}`, content)).toEqual([`Claude Code: ${happens}`]);
});
