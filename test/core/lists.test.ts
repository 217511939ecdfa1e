import { describe, expect, test } from 'vitest';
import { outsideParentheses, parseList } from '../../grammar/list.js';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

describe('a list', () => {
  const decodeTools = (typed) => decodeHeader(`tools: ${typed}`, 'agent');

  test.each([
    ['[]', []],
    ['[Read, Grep]', ['Read', 'Grep']],
    ['\n  - Read\n  - Grep', ['Read', 'Grep']],
    ['\n- Read, Grep\n- " Bash( "', ['Read, Grep', ' Bash( ']],
    ['Read', ['Read']],
    ['"*"', ['*']],
    ['Read Read', ['Read', 'Read']],
    ['Read,Grep,Glob', ['Read', 'Grep', 'Glob']],
    ['" Read ,\\tGrep "', ['Read', 'Grep']],
    ['"  Read  \\t Grep\\n"', ['Read', 'Grep']],
    ['|\n  Read\n  Grep', ['Read', 'Grep']],
    ['>\n  Read,\n  Grep', ['Read', 'Grep']],
    ['Bash(git add *) Read', ['Bash(git add *)', 'Read']],
    ['Exec(ls, cat), Microsoft Docs', ['Exec(ls, cat)', 'Microsoft Docs']],
    ['Exec(ls, cat) Read', ['Exec(ls, cat)', 'Read']],
    ['Bash(echo $(a, (b)) c) Read', ['Bash(echo $(a, (b)) c)', 'Read']],
    ['a(b)c() (d)', ['a(b)c()', '(d)']],
    ['Bash (ls), Read', ['Bash (ls)', 'Read']],
    ['a{b,c}', ['a{b', 'c}']],
  ])('reads %j', (typed, tools) => {
    expect(metadataOf(decodeTools(typed))).toStrictEqual({ tools });
  });

  test.each([
    ['""', /no empty item/],
    ['"  "', /no empty item/],
    ['","', /no empty item/],
    ['Read,', /no empty item/],
    ['", Read"', /no empty item/],
    ['Read, , Grep', /no empty item/],
    ['Bash(git', /balanced parentheses/],
    ['Bash)', /balanced parentheses/],
    ['Bash)(', /balanced parentheses/],
    ['Bash((git) Read', /balanced parentheses/],
    ['Bash(git)) Read', /balanced parentheses/],
    ['Read, Bash(git', /balanced parentheses/],
    ['Read, Grep, Bash)', /balanced parentheses/],
  ])('refuses %j', (typed, expected) => {
    expect(faultsOf(decodeTools(typed))).toEqual(['2:8 invalid-value tools']);
    expect(onlyDiagnosticOf(decodeTools(typed)).expected).toMatch(expected);
  });

  test('reports each wrong item at its own place', () => {
    const items = ['Read', '1', 'true', '~', '""', '[a]', 'a: b', 'Grep'];
    expect(faultsOf(decodeTools(items.map((item) => `\n  - ${item}`).join('')))).toEqual([
      '4:5 invalid-type tools',
      '5:5 invalid-type tools',
      '6:5 invalid-type tools',
      '7:5 invalid-value tools',
      '8:5 invalid-type tools',
      '9:5 invalid-type tools',
    ]);
  });

  test('takes parentheses nested 30,000 deep', () => {
    const item = `a${'('.repeat(30_000)}${')'.repeat(30_000)}`;
    expect(metadataOf(decodeTools(`${item} b`))).toEqual({ tools: [item, 'b'] });
  });
});

describe('a deny-list', () => {
  const decodeDenied = (typed) => decodeHeader(`disallowedTools: ${typed}`, 'agent');

  test.each([
    ['[]', []],
    ['Bash Write', ['Bash', 'Write']],
    ['Bash, Write', ['Bash', 'Write']],
    ['[Bash, mcp__my-server__*]', ['Bash', 'mcp__my-server__*']],
    ['Bash(rm -rf [a], b), Write', ['Bash(rm -rf [a], b)', 'Write']],
    ['\n  - Bash(git push, pull)', ['Bash(git push, pull)']],
  ])('reads %j', (typed, disallowedTools) => {
    expect(metadataOf(decodeDenied(typed))).toStrictEqual({ disallowedTools });
  });

  test.each([
    'Bash Write, Edit',
    'Edit, Bash (rm *)',
    '"- Bash, Write"',
    '"-Bash"',
    '|\n  - Bash\n  - Write',
    '"[Bash]"',
    '"[Bash"',
    'Bash]',
    'Bash,',
    'Bash(rm',
  ])('refuses the string %j', (typed) => {
    expect(faultsOf(decodeDenied(typed))).toEqual(['2:18 invalid-value disallowedTools']);
  });

  test.each([
    'Bash,Write',
    'Bash Write',
    '"Bash "',
    'Bash\u00A0',
    '-Bash',
    '"[Bash]"',
    'Bash(a) b',
    'Bash(rm',
    '""',
  ])('refuses the item %j', (item) => {
    expect(faultsOf(decodeDenied(`\n  - Edit\n  - ${item}`))).toEqual(['4:5 invalid-value disallowedTools']);
  });
});

describe('a list of globs', () => {
  const decodePaths = (typed) => decodeHeader(`paths: ${typed}`, 'claude-skill');

  test.each([
    ['[]', []],
    ['["a,b", "{"]', ['a,b', '{']],
    ['"**/*.ts"', ['**/*.ts']],
    ['My Documents/*.md', ['My Documents/*.md']],
    ['src/*.{ts,tsx} , docs/**,a', ['src/*.{ts,tsx}', 'docs/**', 'a']],
    ['a/{b,{c,d}}/{e,f},g', ['a/{b,{c,d}}/{e,f}', 'g']],
    ['app/(a,b', ['app/(a', 'b']],
  ])('reads %j', (typed, paths) => {
    expect(metadataOf(decodePaths(typed))).toStrictEqual({ paths });
  });

  test.each([
    ['" "', /no empty item/],
    ['a,', /no empty item/],
    ['a,,b', /no empty item/],
    ['a.{ts,tsx', /balanced braces/],
    ['a.ts}, b', /balanced braces/],
  ])('refuses %j', (typed, expected) => {
    expect(faultsOf(decodePaths(typed))).toEqual(['2:8 invalid-value paths']);
    expect(onlyDiagnosticOf(decodePaths(typed)).expected).toMatch(expected);
  });
});

test('a blank text has no item, and a group keeps its place', () => {
  expect([parseList(' '), outsideParentheses('Bash(git add) x')]).toEqual([[], 'Bash() x']);
});

test('a list of words needs balanced parentheses', () => {
  expect(onlyDiagnosticOf(decodeHeader('allowed-tools: a(', 'claude-skill')).expected).toBe(
    'balanced parentheses',
  );
});
