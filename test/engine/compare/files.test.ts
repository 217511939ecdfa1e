// `compareFiles`, whose files may be a stranger's upload.
import { expect, test } from 'vitest';
import { compareFiles } from '../../../src/index.js';
import { brief } from '../../support/engine.js';
import { agent, json, withSecrets } from './support.js';

const AGENT = '.claude/agents/a.md';
const [NARROW, WIDE] = [{ [AGENT]: agent('tools: Read') }, { [AGENT]: agent('tools: Read, mcp__mine') }];

test('the changes hold the values, and the findings only our own words', () => {
  const bytes = new Map([[AGENT, new TextEncoder().encode(WIDE[AGENT])]]);
  const comparison = compareFiles(NARROW, bytes);
  expect(comparison).toEqual({
    verdict: 'review',
    changes: [
      {
        source: AGENT,
        field: 'tools',
        effect: 'widens',
        summary: 'The agent can now use 1 tool.',
        added: ['mcp__mine'],
      },
    ],
    findings: [
      expect.objectContaining({ source: AGENT, code: 'authority-widened', line: 4, hosts: ['claude'] }),
    ],
  });
  expect(json(comparison.findings)).not.toContain('mcp__mine');
  expect(compareFiles(WIDE, bytes)).toEqual({ verdict: 'pass', changes: [], findings: [] });
});

test('only the options set the policy, and no file on either side does', () => {
  const config = { ignore: ['.claude'] };
  const own = { 'frontmatter.config.json': json(config), '.gitignore': '*' };
  expect(compareFiles({ ...own, ...NARROW }, { ...own, ...WIDE }).verdict).toBe('review');
  expect(compareFiles(NARROW, WIDE, { config }).verdict).toBe('pass');
  expect(compareFiles(NARROW, WIDE, { preset: 'gemini' }).findings).toMatchObject([{ code: 'not-judged' }]);
});

test('a path that leaves the files blocks', () => {
  const { verdict, findings } = compareFiles({}, { '../a.md': '', '/b.md': '' });
  expect([verdict, brief(findings)]).toEqual(['block', ['../a.md outside-root', '/b.md outside-root']]);
});

test.each([
  ['changes', withSecrets('SECRET1'), withSecrets('SECRET2')],
  ['is new', {}, withSecrets('SECRET')],
  ['is removed', withSecrets('SECRET'), {}],
])('no value of env or headers is shown when it %s', (_, before, after) => {
  for (const path of Object.keys(withSecrets(''))) {
    const only = (files) => (path in files ? { [path]: files[path] } : {});
    const comparison = compareFiles(only(before), only(after));
    expect([path, comparison.changes.length + comparison.findings.length > 0]).toEqual([path, true]);
    expect(json(comparison)).not.toContain('SECRET');
  }
});
