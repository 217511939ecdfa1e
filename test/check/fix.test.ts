import { describe, expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile, fixFrontmatter } from '../../src/index.js';
import { md } from '../support/tree.js';

const fix = (content, profile = 'skill') => fixFrontmatter({ source: 'a.md', content, profile });
const metadataOf = (content, profile = 'skill') =>
  decodeFrontmatter({ source: 'a.md', content, profile }).metadata;

describe('quoting', () => {
  test.each([
    'Use when: the tests fail',
    'Ends with a colon:',
    '[from] [to]',
    '[draft]',
    '{{ title }}',
    '{a}',
    '*bold* start',
    '@mention first',
    '%d items',
    '`code` first',
    '&more',
    '!important: this',
    '> quoted: mail',
    '"Quoted" phrase',
    "'a' or 'b'",
    'Note: C:\\new and "quotes"',
    'Fixes: issue #12',
    '使い方: 説明 🙂',
    '4071',
    '3.20',
    'true',
  ])('keeps %s exactly as typed', (text) => {
    const { content, fixed, remaining } = fix(md(`description: ${text}`, 'allowed-tools: Read'));
    expect(metadataOf(content)).toEqual({ description: text, 'allowed-tools': ['Read'] });
    expect(fixed).toHaveLength(1);
    expect(remaining).toEqual([]);
  });

  test.each(['name', 'description', 'argument-hint', 'when_to_use', 'license', 'compatibility'])(
    'mends %s',
    (key) => {
      expect(fix(md(`${key}: a: b`), 'claude-skill').content).toBe(md(`${key}: "a: b"`));
    },
  );

  test('mends several fields, and keeps every other byte', () => {
    const file = (name, description) =>
      `\uFEFF---\r\n# top\r\nname:   ${name} # id\r\ndescription: ${description}\r\n\r\nx: 'y'\r\n---\r\nname: a: b\n`;
    expect(fix(file('12', 'a: b')).content).toBe(file('"12"', '"a: b"'));
  });

  test.each(['\n', '\r\n'])('folds indented lines as YAML does, with %j endings', (ending) => {
    const file = (colon) =>
      md(`description: one${colon} two `, '   three', '', '  four', '', 'name: a').replaceAll('\n', ending);
    expect(metadataOf(file(''))).toEqual({ description: 'one two three\nfour', name: 'a' });
    expect(metadataOf(fix(file(':')).content)).toEqual({ description: 'one: two three\nfour', name: 'a' });
  });

  test('reports what was mended, and what remains at its new place', () => {
    const { fixed, remaining } = fix(md('description: a: b', '  c', 'invocable: treu'));
    expect(fixed).toMatchObject([{ code: 'yaml-syntax', line: 2 }]);
    expect(remaining).toMatchObject([{ code: 'invalid-type', field: 'invocable', line: 3 }]);
  });
});

test.each([
  ['blanks after the opener', '--- \t\nname: a\n---\nx', '---\nname: a\n---\nx'],
  ['blanks after the closer', '---\nname: a\n---  \nx', '---\nname: a\n---\nx'],
  ['blanks after a closer that ends the file', '---\nname: a\n--- ', '---\nname: a\n---'],
  ['a loose closer above a rule', '---\nname: a\n--- \nx\n---\n--- \n', '---\nname: a\n---\nx\n---\n--- \n'],
  [
    'blank lines above the opener',
    '\uFEFF\r\n \r\n---\r\nname: a\r\n---\r\n',
    '\uFEFF---\r\nname: a\r\n---\r\n',
  ],
  ['all of these at once', '\n--- \nname: a: b\n--- \nx', '---\nname: "a: b"\n---\nx'],
])('removes %s', (_, before, after) => {
  expect(fix(before)).toMatchObject({ content: after, remaining: [] });
});

describe('changes nothing', () => {
  test.each([
    ['a field that grants', md('tools: *')],
    ['a field that restricts', md('disallowedTools: [Bash] Edit')],
    ['a field that is not free text', md('model: a: b')],
    ['an unowned key', md('paths: **/*.csv')],
    ['a nested key', md('x:', '  description: a: b')],
    ['a header that stays broken', md('description: a: b', 'tools: *')],
    ['a block list', md('description:', '  - a')],
    ['a block map', md('description:', '  Use when: b')],
    ['a list on the key line', md('description: - a', '  - b')],
    ['a list in brackets over two lines', md('description: [a,', '  b]')],
    ['an indented owned key', md('description: x', '  tools: Read')],
    ['an indented owned key below a broken value', md('description: a: b', '', '  "tools": Read')],
    ['an indented misspelled key', md('description: x', '  disallowed-tools: Bash')],
    ['an unindented continuation', md('description: a: b', 'and more')],
    ['an unclosed quote', md('description: "a')],
    ['an unclosed bracket', md('description: [a')],
    ['a bad escape in quotes', md('description: "C:\\path"')],
    ['a broken block scalar', md('description: |', '    a', '  b')],
    ['what may be a comment', md('description: a: b # c')],
    ['what may be a comment line', md('description: a: b', '  #c')],
    ['a number that a comment cuts', md('name: 12 #3')],
    ['a real alias', md('name: &n a', 'description: *n')],
    ['a standard tag', md('name: !!str 12')],
    ['a control character', md('description: a: \x1Bb')],
    ['null', md('name: null')],
    ['an empty string', md('name: ""')],
    ['entries in braces', md('{', 'description: a: b, tools: Read', '}')],
    ['a closer above an owned key', '---\nname: a\n--- \ntools: Read\n---\n'],
    ['a closer above an owned key and no other closer', '---\nname: a\n--- \ntools: Read\n'],
    ['text above the opener', '# Title\n---\nname: a\n---\n'],
    ['a rule that opens no header', '--- \nSome prose.\n---\n'],
    ['a file that decodes', md('description: see #12')],
  ])('in %s', (_, content) => {
    expect(fix(content, 'agent')).toMatchObject({ content, fixed: [] });
  });

  test("in a user's own field", () => {
    const plan = defineProfile({ name: 'plan', fields: { description: D.string } });
    expect(fix(md('description: a: b'), plan).content).toBe(md('description: a: b'));
  });

  test('in bytes that are not UTF-8', () => {
    const content = Buffer.from(md('description: é: b'), 'latin1');
    expect(fix(content)).toMatchObject({ content, fixed: [], remaining: [{ code: 'invalid-encoding' }] });
  });
});

test.each(['disallowed_tools: Bash', '\nallowed-tools: Read', 'permissionMode: plan'])(
  'a loose closer above %j is not made the closer',
  (entry) => {
    const content = `---\nname: a\n--- \n${entry}\n---\nBody`;
    expect(fixFrontmatter({ source: 'a.md', content, profile: 'agent' }).content).toBe(content);
  },
);
