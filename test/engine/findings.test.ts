import { describe, expect, test } from 'vitest';
import { checkFrontmatter, D, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { ADJUSTABLE_CODES, RULES } from '../../src/rules/registry.js';
import { md } from '../support/tree.js';

const check = (content, profile = 'skill') =>
  checkFrontmatter({ source: 'a.md', content, profile }).map(({ line, column, severity, code, field }) =>
    [`${line}:${column}`, severity, code, field].filter(Boolean).join(' '),
  );

test.each([
  ['a clean file', md('name: a')],
  ['a BOM and CRLF', '\uFEFF---\r\nname: a\r\n---\r\n'],
  ['plain Markdown', '# Title\n\nname: a\n'],
  ['a rule above prose', '----\nNote: keep dry.\n----\n'],
])('finds nothing in %s', (_, content) => {
  expect(check(content)).toEqual([]);
});

test.each([md('name: 1', 'invocable: treu'), md('a: b: c'), '---\nname: a\n', Uint8Array.of(0xff)])(
  "holds the decoder's diagnostics of %j as errors",
  (content) => {
    const input = { source: 'a.md', content, profile: 'skill' };
    const errors = decodeFrontmatter(input).diagnostics.map((diagnostic) => ({
      ...diagnostic,
      severity: 'error',
    }));
    expect(checkFrontmatter(input)).toMatchObject(errors);
  },
);

test.each([
  [md('a: b: c'), /^This is not valid YAML.*colon and a space/],
  [md('a: &x 1', 'b: *x'), /^This is a YAML alias/],
  [md('a: !x 1'), /^YAML parsers disagree.*without a tag/],
  [md('- a'), /^The header is a list or plain text.*"key: value"/],
  [md('name: a', 'name: b'), /^This key appears twice/],
  [md(`a: ${'['.repeat(40)}`), /^This is past a limit.*32 lists/],
  [md('context: sideways'), /^"context" must be .*"fork".*or remove it/],
  [md('allowed-tools: [Read, {a: b}]'), /^Each entry of "allowed-tools" must be/],
])('says in words what is wrong with %j', (content, words) => {
  const [{ message, remedy }] = checkFrontmatter({ source: 'a.md', content, profile: 'claude-skill' });
  expect(`${message} ${remedy}`).toMatch(words);
});

test('gives errors and warnings together, in source order', () => {
  expect(check(md('description: see #4', 'invocable: 1', 'allowed_tools: Read'))).toEqual([
    '2:14 warning comment-in-value description',
    '3:12 error invalid-type invocable',
    '4:1 warning misspelled-field allowed-tools',
  ]);
});

test('lets no flood of errors hide a warning', () => {
  const found = check(md(`allowed-tools: [${'1,'.repeat(150)}]`, 'Model: x'));
  expect(found).toHaveLength(100);
  expect(found.at(-1)).toBe('3:1 warning misspelled-field model');
});

test.each(['--- \nname: a\n---\n', '\n---\nname: a\n---\n', 'name: a\n---\n'])(
  'calls %j a malformed delimiter',
  (content) => {
    expect(check(content)).toEqual([expect.stringContaining('error malformed-delimiter')]);
  },
);

describe('comment-in-value', () => {
  test.each([
    ['description: fixes issue #12 today', '2:14', 'description'],
    ['description: fixes\t#12', '2:14', 'description'],
    ['description: one\n  two #three', '2:14', 'description'],
    ['allowed-tools:\n  - Read #1', '3:5', 'allowed-tools'],
    ['metadata:\n  channel: chat #general', '3:12', 'metadata'],
    ['argument-hint: #issue', '2:16', 'argument-hint'],
  ])('warns of %j', (header, place, field) => {
    expect(check(md(header))).toEqual([`${place} warning comment-in-value ${field}`]);
  });

  test.each([
    'description: text # a comment',
    'description: text #',
    'description: C#',
    'description: "issue #12"',
    'description: "text" #note',
    'description: text\n#note',
    'description: |\n  issue #12',
    'unowned: issue #12',
    'metadata:\n  nested:\n    dropped: issue #12',
  ])('is quiet about %j', (header) => {
    expect(check(md(header))).toEqual([]);
    expect(check(md(header).replaceAll('\n', '\r\n'))).toEqual([]);
  });
});

describe('lossy-number', () => {
  test.each(['3.20', '010', '1.0', '0x1F', '1e3', '+1', '12345678901234567890'])('warns of %s', (number) => {
    expect(check(md('metadata:', `  v: ${number}`))).toEqual(['3:6 warning lossy-number metadata']);
  });

  test('looks at counts, and inside JSON', () => {
    expect(check(md('maxTurns: 010'), 'agent')).toEqual(['2:11 warning lossy-number maxTurns']);
    expect(check(md('metadata: {a: [1, 1.50]}'), 'claude-skill')).toEqual([
      '2:19 warning lossy-number metadata',
    ]);
  });

  test.each([
    ['metadata: {v: 3.2, w: -4, x: "3.20"}', 'skill'],
    ['version: 3.20', 'skill'],
    ['metadata: {dropped: [3.20]}', 'skill'],
    ['argument-hint: [3.20]', 'skill'],
    ['name: a\ndescription: b\nmetadata:\n  v: 3.20', 'agentskills'],
  ])('is quiet about %j in %s', (header, profile) => {
    expect(check(md(header), profile)).toEqual([]);
  });
});

describe('ambiguous-list', () => {
  test("warns of a blank in a comma list's item, in any profile", () => {
    expect(check(md('tools: Bash Write, Edit'), 'agent')).toEqual(['2:8 warning ambiguous-list tools']);
    expect(check(md('tools: Read,Bash  Write'), 'agent')).toEqual(['2:8 warning ambiguous-list tools']);
    const plan = defineProfile({ name: 'plan', fields: { owners: D.stringList } });
    expect(check(md('owners: a b, c'), plan)).toEqual(['2:9 warning ambiguous-list owners']);
  });

  test.each([
    'tools: Bash(git add), Edit',
    'tools: Bash(a, b) Edit',
    'tools: Bash Edit',
    'tools: [Web Docs, Edit]',
    'description: a b, c',
  ])('is quiet about %j', (header) => {
    expect(check(md(header), 'agent')).toEqual([]);
  });

  test('leaves a deny-list to its error', () => {
    expect(check(md('disallowedTools: Bash Write, Edit'), 'agent')).toEqual([
      '2:18 error invalid-value disallowedTools',
    ]);
  });
});

test('calls a key unknown in agentskills alone, without naming it', () => {
  const content = md('name: a', 'description: b', 'SECRET: 1');
  expect(check(content, 'claude-skill')).toEqual([]);
  expect(check(content, 'agentskills')).toEqual(['4:1 error unknown-field']);
  const [{ received, ...rest }] = checkFrontmatter({
    source: 'other/SKILL.md',
    content,
    profile: 'agentskills',
  });
  expect(received).toBe('SECRET');
  expect(JSON.stringify(rest)).not.toContain('SECRET');
});

test.each(Object.entries(RULES))(
  '%s has a level, a summary without a full stop, and help in whole sentences',
  (_, rule) => {
    expect(rule).toMatchObject({
      level: expect.stringMatching(/^(error|warning|off)$/),
      summary: expect.stringMatching(/^[A-Z].*[^.]$/),
      help: expect.stringMatching(/^[A-Z].*\.$/),
    });
  },
);

test('a config can set the level of advice, and of no error but one that hosts may repair', () => {
  expect(ADJUSTABLE_CODES.filter((code) => RULES[code].level === 'error')).toEqual(['yaml-syntax']);
});
