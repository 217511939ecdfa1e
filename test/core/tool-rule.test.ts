import { expect, test } from 'vitest';
import { parseToolRule } from '../../src/index.js';

test.each([
  ['Read', { tool: 'Read' }],
  ['mcp__docs__*', { tool: 'mcp__docs__*' }],
  ['Bash(git add *)', { tool: 'Bash', specifier: 'git add *' }],
  ['Bash(echo $(date), done)', { tool: 'Bash', specifier: 'echo $(date), done' }],
  ['Read(資料/**)', { tool: 'Read', specifier: '資料/**' }],
])('%s is a rule', (text, rule) => {
  expect(parseToolRule(text)).toStrictEqual(rule);
});

test.each(['', ' Read', 'Read Grep', 'Read,Grep', 'Bash (ls)', 'Bash(ls', 'Bash(ls)x', 'Bash()', '(ls)'])(
  '%j is none',
  (text) => {
    expect(parseToolRule(text)).toBeUndefined();
  },
);
