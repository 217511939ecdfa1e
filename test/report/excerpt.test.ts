import { describe, expect, test } from 'vitest';
import { configFromObject } from '../../src/engine/config.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { readFile } from '../../src/engine/read.js';
import { checkFiles } from '../../src/index.js';
import { withExcerpts } from '../../src/report/excerpt.js';
import { maskedLinesIn } from '../../src/report/file-lines.js';
import { memoryTree } from '../../src/trees/memory.js';
import { md } from '../support/tree.js';

const AGENT = '.claude/agents/a.md';
const SETTINGS = '.claude/settings.json';

const projectOf = (path, content, config = {}) =>
  wholeProject(memoryTree({ [path]: content }).tree, new Policy(configFromObject(config), '/'));

function readingsOf(path, content, config) {
  const { tree, files } = projectOf(path, content, config);
  return files.flatMap((file) => readFile(tree, file));
}

function excerptsOf(content) {
  const [path, config] = ['a.md', { files: [{ glob: '*.md', profile: 'agent' }] }];
  const { findings } = checkFiles({ [path]: content }, { config });
  return withExcerpts(findings, readingsOf(path, content, config)).map(({ excerpt }) => excerpt);
}

test.each([
  ['a value', md('maxTurns: many # why'), '2 | maxTurns: many # why', '  |           ^^^^'],
  ['a missing value', md('name:'), '2 | name:', '  |      ^'],
  ['a value of several lines', md('name: [a,', '  b]'), '2 | name: [a,', '  |       ^^^'],
  ['a line past the ninth', md(...'########', 'name: 1'), '10 | name: 1', '   |       ^'],
  ['the first line, past a BOM', '\uFEFF--- \r\nname: a\r\n', '1 | --- ', '  | ^^^^'],
  ['a control character', md('name: \x1Bc'), '2 | name: \\u001bc', '  |       ^^^^^^'],
  ['wide characters', md('tools: [日本, 12]'), '2 | tools: [日本, 12]', '  |               ^^'],
  [
    'what follows a secret',
    md('tools: [TOKEN=a, 12]'),
    '2 | tools: [TOKEN=(hidden), 12]',
    '  |                         ^^',
  ],
  ['a secret', md('maxTurns: TOKEN=a'), '2 | maxTurns: TOKEN=(hidden)', '  |           ^^^^^^^^^^^^^^'],
])('the carets stand under %s', (_, content, line, carets) => {
  expect(excerptsOf(content)).toContain(`${line}\n${carets}`);
});

test('a long line is cut at both ends', () => {
  const [excerpt] = excerptsOf(md(`tools: [${'a'.repeat(99)}, ${'1'.repeat(99)}]`));
  expect(excerpt.split('\n')).toEqual([
    `2 | …${'a'.repeat(48)}, ${'1'.repeat(50)}…`,
    `  | ${' '.repeat(51)}${'^'.repeat(50)}`,
  ]);
});

test('a finding without a place has no excerpt', () => {
  const placeless = { severity: 'error', code: 'unreadable', source: AGENT, expected: 'a file' };
  expect(withExcerpts([placeless], readingsOf(AGENT, md('name: a')))).toStrictEqual([placeless]);
});

/** In an example, «…» marks what must be hidden. All the rest must be shown. */
describe.each(['\n', '\r\n'])('with the line end %j, the lines of', (lineEnd) => {
  test.each([
    [
      'a server in YAML',
      AGENT,
      md(
        'tools: [Read, Bash] # why',
        'mcpServers:',
        '  - db:',
        '      command: db',
        '      args:',
        '        - --token',
        '        - «a b»',
        '      env:',
        '        # «OLD»: «a»',
        '        A: |',
        '          «b: c»',
        '          «d»',
        '      other: «e»',
      ),
    ],
    ['a key that we do not read', AGENT, md('name: a', 'site: «b»', 'more: {a: [«1», «c»], b: true}')],
    ['an entry that has slipped out of env', AGENT, md('mcpServers:', '  - a: {env: , name: «b»}')],
    ['a broken header', AGENT, md('description: a: b --key «c»', 'site: «a»: «b»', 'hooks: {«a»: [«b»')],
    ['a header with a wrong delimiter', AGENT, ' ---\nname: «a»\ndescription: «b»\nsite: «a»\n---\nRun it.'],
    ['a body', AGENT, `${md('name: a')}Run !\`db --token «a»\`.\nenv:\n  A: «b»\nDone.`],
    [
      'JSON',
      '.mcp.json',
      '{"mcpServers": {"db": {"command": "sh -c \\"db --key \\\\\\"«a»\\\\\\"\\"", "args": ["--token",\n"«b»"], "env":\n{"A":\n"«c»"}}}}',
    ],
    [
      'TOML',
      '.codex/config.toml',
      'site = "«a»"\n[mcp_servers.db]\ncommand = "db"\nargs = [\n"--token",\n"«b»"]\nsite = "«c»"\n[mcp_servers.db.env]\nA = "«d»"\n[shell_environment_policy.set]\nA = "«e»"',
    ],
    ['a key that is written twice', SETTINGS, '{"env": {"A": "«a»", "A": "«b»"}, "model": "opus"}'],
    ['an unknown key in a section', SETTINGS, '{"permissions": {"allow": ["Read"], "site": "«a»"}}'],
    ['broken JSON', SETTINGS, '{"env": {}, "model": "«a»"}, // «b»\n"B": «1», "C": true}'],
    ['a file that we do not read', '.claude/accounts.json', '{"shed": "«a»", "model": ["«b»"]}'],
    ['a file that no host loads', 'notes.txt', '«a b»\nc = «d»'],
    ['text that we do not read', '.claude/accounts.ini', '[shed]\nname = «a b»\n«c»=='],
  ])('%s', (_, path, example) => {
    const text = example.replace(/[«»]/g, '').replaceAll('\n', lineEnd);
    expect(maskedLinesIn(projectOf(path, text), path)).toEqual(
      example.replace(/«[^»]*»/g, '(hidden)').split('\n'),
    );
  });
});
