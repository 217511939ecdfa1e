import { describe, expect, test } from 'vitest';
import { findUnindentedExamples } from '../../src/core/header/examples.js';
import { decodeFile, decodeHeader, fileWith, onlyDiagnosticOf } from './helpers.js';

const COLON = /colon and a space.*in quotes/;
const LIST = /starts with \[.*in quotes/;
const MAP = /starts with {.*in quotes/;
const STAR = /starts with \*.*in quotes/;
const ANCHOR_OR_TAG = /starts with & or !.*in quotes/;
const LIST_OR_KEY = /starts with - or \?.*in quotes/;
const RESERVED = /cannot start with @, %, a backtick.*in quotes/;
const BLOCK = /starts with \| or >.*in quotes/;
const PHRASE = /quoted phrase/;
const BACKSLASH = /backslash.*single quotes/;
const UNCLOSED = /quote is not closed/;
const TEMPLATE = /{{ template }}.*Render/;
const NO_SPACE = /no space after it/;
const TAB = /indented with a tab/;
const WIDE_SPACE = /no-break or wide space/;
const PLAIN_COLON = /plain colon and a plain space/;
const UNINDENTED = /no key.*indent it/;
const EXAMPLES = /<example> blocks/;
const CLOSER_BLANKS = /closing --- has trailing blanks/;
const CLOSER_DASHES = /too many dashes/;
const CLOSER_DOTS = /Three dots/;

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s', (_, ending) => {
  const hintFor = (content) => onlyDiagnosticOf(decodeFile(content.replaceAll('\n', ending))).hint;

  describe.each([
    ['alone', (value) => `description: ${value}`],
    ['between entries', (value) => `name: "a" # [x]\ndescription:  ${value}\nlicense: 'MIT'`],
    ['in a nested map', (value) => `metadata:\n  kind: a\n  note: ${value}\n  owner: b`],
  ])('a value %s', (_, place) => {
    test.each([
      ['Use when: the user asks', COLON],
      ['Use it for:', COLON],
      ['See [docs] {x} *y* &z @me | "q": more', COLON],
      ['[beta] Formats code', LIST],
      ['[a] [b]', LIST],
      ['{name} is replaced', MAP],
      ['*important* task', STAR],
      ['**Bold** start', STAR],
      ['*', STAR],
      ['&more of this', ANCHOR_OR_TAG],
      ['!important note', ANCHOR_OR_TAG],
      ['- first point', LIST_OR_KEY],
      ['? for help', LIST_OR_KEY],
      ['@team reviews', RESERVED],
      ['%done so far', RESERVED],
      ['`git` helper', RESERVED],
      ['> Formats code', BLOCK],
      ['|-Formats code', BLOCK],
      ['"Fast" formatter', PHRASE],
      ['"A \\"fast\\""formatter', PHRASE],
      ["'Fast' formatter", PHRASE],
      ["'It''s the user's'", PHRASE],
      ['"Reads C:\\data"', BACKSLASH],
      ['"Reads\\nC:\\users"', BACKSLASH],
      ['{{ summary }}', TEMPLATE],
      ['{{ summary }} and more', TEMPLATE],
      ['{% if x %}', TEMPLATE],
    ])('%s', (value, hint) => {
      expect(hintFor(fileWith(place(value)))).toMatch(hint);
    });
  });

  test.each([
    ['description: Formats code.\n  Use when: asked', COLON],
    ['note:\n  - a: b: c', COLON],
    ['note:\n  - @team', RESERVED],
    ['note:\n-   *star', STAR],
    ['note: [a, b', LIST],
    ['name: a\nnote: [a,\n  b\nloop: c', LIST],
    ['note: {a: b\nname: a', MAP],
    ['description: "Formats \\"code', UNCLOSED],
    ["name: a\ndescription: 'It''s\n  code", UNCLOSED],
    ['description: "Formats\ncode"', UNCLOSED],
    ['description: "Formats code\nname: a', UNCLOSED],
    ["description:  'Formats code\nname: a\nloop: b", UNCLOSED],
    ['name: a\n{{ extra }}', TEMPLATE],
    ['note:\n  {% if x %}\nname: a', TEMPLATE],
    ['name:demo', NO_SPACE],
    ['name:demo\nloop: a', NO_SPACE],
    ['name: a\nallowed-tools:Read', NO_SPACE],
    ['metadata:\n  a: b\n  owner:me', NO_SPACE],
    ['name\uFF1Ademo\nloop: a', PLAIN_COLON],
    ['metadata:\n  a: b\n  owner:\u00A0me', PLAIN_COLON],
    ['allowed-tools:\n\t- Read', TAB],
    ['metadata:\n  a: b\n  \tc: d', TAB],
    ['allowed-tools:\n\u00A0\u00A0- Read', WIDE_SPACE],
    ['allowed-tools:\n  - Read\n \u3000- Grep', WIDE_SPACE],
    ['name: a\nmetadata:\n\u00A0\u00A0owner: me', WIDE_SPACE],
    ['description: Formats code\nand sorts imports', UNINDENTED],
    ['description: Formats code\nand sorts imports\nname: a', UNINDENTED],
    ['description: |\nFormats code\nname: a', UNINDENTED],
    ['description: See\nhttps://example.com', UNINDENTED],
    ['name: a\nname: b', /Keep one/],
    ['note: a\n<example>\nb\n</example>', EXAMPLES],
    ['note: |\n  <example>\nuser: a\nuser: b\n  </example>', EXAMPLES],
    ['note: a\n<example>\nb\x1B\n</example>', /invisible character/],
    ['name: @a\nnote: a\n<example>\nb\n</example>', RESERVED],
    ['note: a\nnote: b <example>\nuser: c </example>', /Keep one/],
    ['note: a <example>\nuser: c </example>\nname: @a', RESERVED],
    ['name: "C:\\"', /Double the backslash/],
    ["name: 'a''", /Add one more/],
    ['name: a\nloop: b\nnote: [a,\n  b', LIST],
    ['note: [a\nloop: b: c', LIST],
    ['note: , a', RESERVED],
    ['*: a', /key that starts with \*/],
    ['note:\n  *.env: a', /key that starts with \*/],
    ['note: a *b: c', COLON],
    ['a*b: @c', RESERVED],
    ['note: a\tb: c', COLON],
    ['note: a {{ b - c "\\q": d', COLON],
    ['note: a b\uFF1Ac: d', COLON],
    ["name: 'ab''", /Add one more/],
    [`name: 'a "b\\"`, UNCLOSED],
    ['note:\n  -   a: b\n      c: @d', RESERVED],
    ['note: "a\\xZ"', BACKSLASH],
    ['note: >2  a', BLOCK],
    ['note:\n  -   a: @b', RESERVED],
    ['<<: a', /in full/],
    ['name: a\rloop: b', /carriage return.*LF or CRLF/],
    ['name: a\x1Bb', /invisible character.*escape/],
  ])('the header %j', (header, hint) => {
    expect(hintFor(fileWith(header))).toMatch(hint);
  });

  describe.each([
    ['no later closer', 'Body\n'],
    ['a rule in the body', '\nSome words.\n\n---\nMore\n'],
    ['a body over the size limit', 'Body\n'.repeat(20_000)],
  ])('a faulty closer, with %s', (_, body) => {
    test.each([
      ['--- ', CLOSER_BLANKS],
      ['---\t ', CLOSER_BLANKS],
      ['----', CLOSER_DASHES],
      ['-------- ', CLOSER_DASHES],
      ['...', CLOSER_DOTS],
      ['... ', CLOSER_DOTS],
    ])('%j', (closer, hint) => {
      expect(hintFor(`---\nname: a\n${closer}\n${body}`)).toMatch(hint);
    });
  });

  test.each(['Body', 'a --- ', '--- a', 'a ----', '---- a', 'a ...', '... a'])(
    'the line %j is not taken for a faulty closer',
    (line) => {
      expect(hintFor(`---\nname: a\n${line}\n`)).toMatch(/exactly three dashes/);
    },
  );

  test('a faulty closer below a fault is not its cause', () => {
    expect(hintFor(fileWith('name: @a\n----'))).toMatch(RESERVED);
  });

  test.each([
    ['a list as the root', '- a'],
    ['text as the root', 'just words'],
    ['a stray bracket', 'name: a\n]'],
    ['entries that do not line up', 'note:\n  a: 1\n b: 2'],
    ['a word with a dash', 'note: "a"\n  -b'],
    ['a key with nothing after it', '- a\nnote:'],
    ['a comment that touches a quote', 'name: "a"#b'],
    ['a block of text that is indented unevenly', 'note: |-\n    a: b\n  c'],
  ])('no cause is made up for %s', (_, header) => {
    expect(hintFor(fileWith(header))).toBeUndefined();
  });
});

describe('a value of the wrong type', () => {
  test.each([
    ['skill', 'name: 2024', /as a number.*in quotes/],
    ['skill', 'name: 1\n\u00A0a: b', /as a number/],
    ['skill', 'name: true', /as a boolean.*in quotes/],
    ['skill', 'name: null', /as null.*in quotes/],
    ['skill', 'description: [beta]', /as a list.*in quotes/],
    ['skill', 'description: {name}', /as a map.*in quotes/],
    ['skill', 'description:\n  Use when: asked', COLON],
    ['skill', 'argument-hint: 3', /as a number.*in quotes/],
    ['skill', 'name:', /value is missing/],
    ['skill', 'name: ""', /Write a value/],
    ['skill', 'invocable: "true"', /without quotes/],
    ['skill', 'metadata: text', /"key: value" entries/],
    ['skill', 'model: large', /Add "context: fork"/],
    ['claude-skill', 'background: maybe', /spelling/],
    ['claude-skill', 'paths: "*.{ts"', /Balance/],
    ['agent', 'maxTurns: "3"', /without quotes/],
    ['agent', 'tools: Read,', /stray comma/],
    ['agent', 'disallowedTools: Bash Write, Edit', /denies nothing/],
    ['claude-agent', 'name: a', /required/],
  ])('%s: %j', (profile, header, hint) => {
    expect(onlyDiagnosticOf(decodeHeader(header, profile)).hint).toMatch(hint);
  });
});

test.each([
  ['color: #FF5733', 'claude-plugin-agent', /from the # on as a comment/],
  ['tools:\n  - #a', 'agent', /from the # on as a comment/],
  ['color: # later', 'claude-plugin-agent', /value is missing/],
  ['color:\n#FF5733', 'claude-plugin-agent', /value is missing/],
  ['arguments:\n  - name: file\n    required: true', 'claude-skill', /its name alone/],
  ['arguments: [{name: file}]', 'claude-skill', /its name alone/],
  ['allowed-tools:\n  - Bash(echo a: b)', 'claude-skill', /put it in quotes/],
])('the hint for %j fits its cause', (header, profile, hint) => {
  expect(onlyDiagnosticOf(decodeHeader(header, profile)).hint).toMatch(hint);
});

test.each([
  ['a: b\n<example>\nc: d\n</example> \ne: f', ['a: b\n<example>\nc: d\n</example>']],
  [
    'ab:\n<example><example></example>\nc: d</example>',
    ['ab:\n<example><example></example>\nc: d</example>'],
  ],
  ['a: </example>\nb\nc: <example>\nd</example>', ['c: <example>\nd</example>']],
  ['a: <example></example>', []],
  ['a:\n<example></example>', ['a:\n<example></example>']],
  ['a: |\n  <example>\n  b\n  </example>', []],
  ['a:\n- <example>\n# </example>', []],
  ['a: b\n<c></c>', []],
  ['a: b\n<examples></examples>', []],
  ['a: b\n<example></example> c', []],
  ['a: b\n<example></example>\n<example>', []],
  ['a: b\n<example><c></c>\nd: e', []],
  ['a:b\nAn a: b\n<example></example>', []],
])('the unindented examples in %j are %j', (yaml, entries) => {
  expect(findUnindentedExamples(yaml).map(({ start, end }) => yaml.slice(start, end))).toEqual(entries);
});
