import { expect, test } from 'vitest';
import { fixFrontmatter } from '../../../src/index.js';
import { file, findingsIn, NAMED, testCodes, testPlaces, verdicts } from '../support.js';

testCodes('cursor-agent', [
  [`${NAMED}readonly: True\nis_background: false # not yet\ntools: a, b`],
  ['readonly: true # no writes', 'host-misreads'],
  ['readonly:\n  true', 'host-misreads'],
  ['is_background: true # a', 'host-misreads'],
  ['"readonly": true', 'host-misreads'],
  ['{readonly: true}', 'host-misreads'],
  ['readonly: true\nnotes:\n  READONLY: false', 'host-misreads'],
  ['readonly: "true"', 'invalid-type'],
  ['force-default-model: true # a\nbackground: true # b', 'host-misreads', 'host-misreads'],
  ['description: "a:readonly: true"'],
  ['permissionMode: plan', 'ignored-field'],
  ['readonly: yes', 'invalid-type'],
  ['tools:\n  - a', 'ignored-field'],
  ['description: >\n  Sorts seeds', 'ignored-field'],
]);

testPlaces('cursor-agent', [
  ['name: a\nreadonly: true # b', 'readonly: true # b', 'readonly', /agent can write/],
  ['"readonly": true', 'true', 'readonly', /agent can write/],
  ['x:\n  readonly: true', '  readonly: true', 'readonly', /"readonly" as true/],
  ['"background": true', 'true', 'background', /"background" as false/],
]);

test('no flag is read from the body', () => {
  expect(findingsIn('cursor-agent', `${file(NAMED)}readonly: true`)).toEqual([]);
});

test.each([
  ['README.md', 'Notes', []],
  ['deep/readme.md', 'Notes', []],
  ['readme.mdc', 'Notes', ['error not-loaded cursor']],
  ['my-readme.md', 'Notes', ['error not-loaded cursor']],
  ['a.md', file(NAMED, '\n'), ['error not-loaded cursor']],
])('an agent needs a header and a body: %s with %j', (name, content, found) => {
  expect(verdicts({ [`.cursor/agents/${name}`]: content })).toEqual(found);
});

testPlaces('cursor-agent', [
  ['name: a\nnotes:\n  name: b', '  name: b', 'name', /takes this line for the agent's "name"/],
  ['model: fast\nhandoff:\n  Model: slow', '  Model: slow', 'model', /ignores indentation/],
  ['notes:\n  tools: a', '  tools: a', 'tools', /"tools"/],
]);

testCodes('cursor-agent', [['notes:\n  name: b\nname: a']]);

test.each([
  ['description: When: asked\nreadonly: true', 'description: "When: asked"\nreadonly: true'],
  ['description: When: asked\n  readonly: true', undefined],
  ['description: When: asked\n  or told', 'description: "When: asked or told"'],
])('a fix of %j leaves what Cursor reads as it was meant', (yaml, fixed = yaml) => {
  const { content } = fixFrontmatter({ source: 'a.md', content: file(yaml), profile: 'cursor-agent' });
  expect(content).toBe(file(fixed));
});

test.each([
  ['tools: Read, Grep', ['warning ignored-field cursor']],
  ['readonly: true', ['warning ignored-field cursor']],
  ['tools: Read, Bash', []],
  ['tools: Read\npermissionMode: readonly', []],
])("a plugin's agent with %j", (yaml, found) => {
  expect(verdicts({ '.cursor-plugin/plugin.json': '{}', 'agents/a.md': file(NAMED + yaml) })).toEqual(found);
});

test('skills are told apart by their paths', () => {
  expect(
    verdicts({ '.cursor/skills/a/SKILL.md': file(NAMED), '.cursor/skills/b/a/SKILL.md': file(NAMED) }),
  ).toEqual([]);
});
