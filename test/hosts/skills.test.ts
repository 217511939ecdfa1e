// One skill in the shared folder, and what each host makes of it.
import { expect, test } from 'vitest';
import { checkFiles } from '../../src/index.js';
import { file, NAMED } from './support.js';

const HOSTS = ['codex', 'copilot', 'opencode', 'gemini', 'cursor'];
const SKILL = '.agents/skills/a/SKILL.md';

/** A letter for each host: its worst finding is an error, a warning, or there is none. */
const levelsOf = (files) =>
  HOSTS.map((preset) => {
    const levels = checkFiles(files, { preset }).findings.map(({ severity }) => severity);
    return levels.includes('error') ? 'E' : levels.length > 0 ? 'w' : '-';
  }).join('');

test.each([
  ['-----', NAMED],
  ['-----', 'name: Other Name\ndescription: a --- b\nnotes: [c]'],
  ['--EE-', 'description: b'],
  ['EwwEw', 'name: a'],
  ['Ew---', `name: ${'a'.repeat(65)}\ndescription: b`],
  ['-w---', 'name: a/b\ndescription: b'],
  ['-w---', `name: a\ndescription: ${'🌱'.repeat(513)}`],
  ['Ew---', 'name: a\ndescription: "\\ud83c\\udf31"'],
  ['-----', 'name: a\ndescription: "\\\\ud83c"'],
  ['--E-E', 'name: a\ndescription: 2031-01-02'],
  ['-wE-E', 'name: a\ndescription: 7'],
  ['EEE-E', 'name: a\ndescription: [b]'],
  ['-w---', `${NAMED}argument-hint: [a]`],
  ['E----', `${NAMED}metadata: a`],
  ['E----', `${NAMED}metadata: {short-description: [a]}`],
  ['-E---', `${NAMED}allowed-tools:`],
  ['E-ww-', `${NAMED}disable-model-invocation: true`],
  ['EEww-', `${NAMED}disable-model-invocation: True`],
  ['EwwwE', `${NAMED}disable-model-invocation: "true"`],
  ['EEwwE', `${NAMED}disable-model-invocation: yes`],
  ['w--w-', `${NAMED}user-invocable: false`],
  ['wwwww', `${NAMED}disallowed-tools: Bash`],
])('%s for %j', (levels, yaml) => {
  expect(levelsOf({ [SKILL]: file(yaml) })).toBe(levels);
});

test.each([
  ['E--E-', `\uFEFF${file(NAMED)}`],
  ['-----', file(NAMED).replaceAll('\n', '\r\n')],
  ['-----', file(NAMED, '')],
  ['EwEEw', 'Sort the seeds.\n'],
  ['EEEEE', `---js\n{ name: 'a' }\n---\n`],
])('%s for the file %j', (levels, content) => {
  expect(levelsOf({ [SKILL]: content })).toBe(levels);
});

test.each([
  ['-w-E-', '.agents/skills/team/a/SKILL.md'],
  ['Ew-E-', '.agents/skills/1/2/3/4/5/6/a/SKILL.md'],
  ['-wE--', '.agents/skills/SKILL.md'],
  ['EEEEE', '.agents/skills/a.md'],
  ['-----', '.agents/skills/README.md'],
  ['wwwww', '.agents/skills/a/skill.md'],
])('%s for a skill at %s', (levels, path) => {
  expect(levelsOf({ [path]: file(NAMED) })).toBe(levels);
});

test.each([file('name: c\ndescription: d'), 'No header.'])(
  'a sample inside a skill is no loss: %j',
  (example) => {
    expect(levelsOf({ [SKILL]: file(NAMED), '.agents/skills/a/examples/c/SKILL.md': example })).toBe('-----');
  },
);
