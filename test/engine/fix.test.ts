import { describe, expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { D, decodeFrontmatter, defineProfile, fixFrontmatter, profiles } from '../../src/index.js';
import { escapeDashes } from '../../src/rules/fixes/dashes.js';
import { fixCloser, fixOpener } from '../../src/rules/fixes/delimiters.js';
import { indentExamples } from '../../src/rules/fixes/examples.js';
import { quoteFreeText } from '../../src/rules/fixes/quotes.js';
import { RULES } from '../../src/rules/registry.js';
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
    '*bold',
    'a: - b',
    'a: |',
    '[a] [b',
    'a: b!!',
    '>a',
    '| a',
    '-a: b',
    '"a" "b"',
    'a: b#',
    '{a} {b',
    'a: "b"',
  ])('keeps %s exactly as typed', (text) => {
    const { content, fixed, remaining } = fix(md(`description: ${text}`, 'allowed-tools: Read'));
    expect(metadataOf(content)).toEqual({ description: text, 'allowed-tools': ['Read'] });
    expect(fixed).toHaveLength(1);
    expect(remaining).toEqual([]);
  });

  test.each(['name', 'description', 'argument-hint', 'when_to_use', 'license', 'compatibility'])(
    'fixes %s',
    (key) => {
      expect(fix(md(`${key}: a: b`), 'claude-skill').content).toBe(md(`${key}: "a: b"`));
    },
  );

  test('fixes several fields, and keeps every other byte', () => {
    const file = (name, description) =>
      `\uFEFF---\r\n# top\r\nname:   ${name} # id\r\ndescription: ${description}\r\n\r\nx: 'y'\r\n---\r\nname: a: b\n`;
    expect(fix(file('12', 'a: b')).content).toBe(file('"12"', '"a: b"'));
  });

  test.each(['\n', '\r\n'])('folds indented lines as YAML does, with %j endings', (ending) => {
    const file = (colon) =>
      md(`description: one${colon} two  `, '   three', '', '  four', '', 'name: a').replaceAll('\n', ending);
    expect(metadataOf(file(''))).toEqual({ description: 'one two three\nfour', name: 'a' });
    expect(metadataOf(fix(file(':')).content)).toEqual({ description: 'one: two three\nfour', name: 'a' });
  });

  test('reports what was fixed, and what remains at its new place', () => {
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
    ['an unknown key', md('paths: **/*.csv')],
    ['a nested key', md('x:', '  description: a: b')],
    ['a header that stays broken', md('description: a: b', 'tools: *')],
    ['a block list', md('description:', '  - a')],
    ['a block map', md('description:', '  Use when: b')],
    ['a list on the key line', md('description: - a', '  - b')],
    ['a list in brackets over two lines', md('description: [a,', '  b]')],
    ['an indented known key', md('description: x', '  tools: Read')],
    ['an indented known key below a broken value', md('description: a: b', '', '  "tools": Read')],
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
    ['a closer above an known key', '---\nname: a\n--- \ntools: Read\n---\n'],
    ['a closer above an known key and no other closer', '---\nname: a\n--- \ntools: Read\n'],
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

// The fixer drops a result that is still broken, which would hide a wrong edit. An editor offers each edit alone.
describe('each remedy by itself', () => {
  const unfixed = (text) => ({ text, fields: fieldsOf(profiles.agent) });
  const EXAMPLE = '<example>\nb\n</example>';
  const described = (...values) => values.map((value) => md(`description: ${value}`));
  const at = (text, part) => ({ start: text.indexOf(part, 3), end: text.indexOf(part, 3) + part.length });
  const dashes = (file) => escapeDashes(file, { at: at(file.text, '---') });

  describe.each([
    [
      'the opener',
      fixOpener,
      [md('name: a'), '--- \n# a b\n---\n', 'a\n--- \nname: a\n---\n', '--- a\nname: a\n---\n'],
    ],
    [
      'the closer',
      fixCloser,
      [
        'a\n--- \n',
        `${md('name: a')}--- \n`,
        md('--- ', 'x: y'),
        md('--- ', 'other:'),
        md('--- a'),
        `---\n${'a'.repeat(65_536)}\n--- \n`,
      ],
    ],
    [
      'examples',
      indentExamples,
      [
        `description: a\n${EXAMPLE}\n`,
        `---\ndescription: a\n${EXAMPLE}\n`,
        md(`model: a\n${EXAMPLE}`),
        md(`other: a\n${EXAMPLE}`),
        ...described(...[' "a', '| # a', '>-2  # a', 'a\nName: b'].map((start) => `${start}\n${EXAMPLE}`)),
      ],
    ],
    [
      'quotes',
      quoteFreeText,
      [
        'description: a: b\n',
        '---\ndescription: a: b\n',
        md('x: &an a', 'description: *an '),
        ...described(
          'a',
          '""',
          '~',
          '"a\\q" ',
          '"a\\"',
          "'a''b",
          '{a',
          '[ab',
          '|-2  # a\n b',
          '>\n    a\n  b',
          '|9\n  a',
        ),
        ...described('a: b\n  c\n  name: d', 'a: b #', 'a: b\n   #c', '- a', '!!x a'),
      ],
    ],
    ['dashes', dashes, described('a --- b #c', 'a --- tools: b', 'a --- b: c').concat(md('other: a --- b'))],
    ['structure', RULES['yaml-syntax'].fix, [md('tools: [a')]],
  ])('of %s', (_, remedy, texts) => {
    test.each(texts.map((text) => [text.slice(0, 60), text]))('has no edit for %j', (_, text) => {
      expect(remedy(unfixed(text))).toEqual([]);
    });
  });

  test.each([
    ['--- \n  name: a\n---\n', fixOpener, '---'],
    ['---\nname: a\n--- \nx: y\n', fixCloser, ''],
    [md('name: a', '--- ', 'See this: b'), fixCloser, ''],
    [
      md(`description: Say "a" #1\n${EXAMPLE}\n\nname: a`),
      indentExamples,
      ' |-\n  Say "a" #1\n  <example>\n  b\n  </example>',
    ],
    [
      md(`description: |-2\na b\n${EXAMPLE}\n  \nname: a`),
      indentExamples,
      ' |-\n  a b\n  <example>\n  b\n  </example>',
    ],
    [md(`description: |a|\n${EXAMPLE}`), indentExamples, ' |-\n  |a|\n  <example>\n  b\n  </example>'],
    [md('name: 12', '  # a'), quoteFreeText, '"12"'],
    [md('description: name: a'), quoteFreeText, '"name: a"'],
    [md('x: &a b', 'description: *a b'), quoteFreeText, '"*a b"'],
    [md('x: &a b', 'description: b: *a'), quoteFreeText, '"b: *a"'],
    [md('name: a', 'description: a --- b'), dashes, '"a -\\u002d- b"'],
  ])('has one edit for %j', (text, remedy, put) => {
    expect(remedy(unfixed(text))).toMatchObject([{ text: put }]);
  });

  test('fixes only the fault that it is asked about', () => {
    const text = md('name: 12', 'description: 34', 'model: 56');
    const editsAt = (field, part) => RULES['invalid-type'].fix(unfixed(text), { field, at: at(text, part) });
    expect([editsAt('name', '12'), editsAt('model', '56')]).toEqual([
      [{ ...at(text, '12'), text: '"12"' }],
      [],
    ]);

    const [dashed] = described('a --- b');
    for (const fault of [{}, { at: at(dashed, 'a') }])
      expect(escapeDashes(unfixed(dashed), fault)).toEqual([]);
  });
});
