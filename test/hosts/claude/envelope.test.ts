import { describe, expect, test } from 'vitest';
import { checkFrontmatter, decodeFrontmatter, fixFrontmatter } from '../../../src/index.js';
import { md } from '../../support/tree.js';

const file = (content, profile = 'claude-skill') => ({ source: 'a.md', content, profile });
const misread = (content, profile) =>
  checkFrontmatter(file(content, profile)).filter(({ code }) => code === 'host-misreads');
const OFF = 'disable-model-invocation: true';

describe('three dashes inside a header', () => {
  test.each([
    ['claude-agent', ['name: a', 'description: a --- b', 'tools: Read'], /this agent gets every tool/],
    ['claude-agent', ['name: a --- b', 'description: b'], /skips this agent/],
    ['claude-agent', ['name: a', 'tools: Read', 'description: "a --- b"'], /cannot read.*skips this agent/],
    ['claude-plugin-agent', ['tools: Read', 'description: "a --- b"'], /gets every tool/],
    ['claude-skill', ['# --- limits', OFF], /loads without "disable-model-invocation"\. Remove them/],
    ['claude-skill', ['description: |', '  | a |', '  |---|', OFF], /loads without "disable/],
    ['claude-skill', ['allowed-tools: Bash(git diff ---x)'], /cannot read|drops all that follows\./],
    ['claude-skill', ['a---b: c', OFF], /loads without "disable/],
    [
      'claude-skill',
      ['name: a', 'license: b --- c', 'x: y', 'model: opus', OFF],
      /without "model" and "disable.*Remove a dash/,
    ],
    ['claude-skill', ['name: a', '---x: b'], /follows\. Remove a dash/],
    ['claude-skill', ['name: a # ---', OFF], /Remove them/],
  ])('in %s %j', (profile, lines, hint) => {
    expect(misread(md(...lines), profile)).toMatchObject([
      { received: '---', hint: expect.stringMatching(hint) },
    ]);
  });

  test.each([
    ['after the last value', [`${OFF} # --- end`]],
    ['below the last value', [OFF, '# ---']],
    ['in a header of comments', ['# ---']],
    ['in a header that is null', ['# ---', '~']],
    ['with one escaped', ['description: "a -\\u002d- b"', OFF]],
  ])('lose nothing %s', (_, lines) => expect(misread(md(...lines))).toEqual([]));

  test('are nothing to a host that reads whole lines', () => {
    expect(misread(md('description: a --- b', OFF), 'skill')).toEqual([]);
  });

  test.each(['a --- b', "'a ----- b'", '"a --- b" # c', '| # c\n  a\n  ---\n  b', '>-\n  a ---\n  b'])(
    'are escaped in the free text %j',
    (value) => {
      const before = md(`description: ${value}`, 'when_to_use: c---d', OFF);
      const { content, remaining } = fixFrontmatter(file(before));
      expect(remaining).toEqual([]);
      expect(content.split('---')).toHaveLength(3);
      expect(content.includes('# c')).toBe(value.includes('# c'));
      expect(decodeFrontmatter(file(content))).toEqual(decodeFrontmatter(file(before)));
    },
  );

  test.each([
    'allowed-tools: Bash(a --- b)',
    '# ---',
    'description: a --- b #1',
    `description: |\n  ---\n  ${OFF}`,
  ])('are left in %j', (entry) => {
    const content = md(entry, 'name: a');
    expect(fixFrontmatter(file(content)).content).toBe(content);
  });
});

test.each(['description: "a \\ud83c"', 'x: [{y: "\\udf31 a"}]', '"\\ud83c": a', 'x: ["\\ud83c", "\\ud83c"]'])(
  'half a surrogate pair loses every key: %s',
  (entry) => {
    expect(misread(md(OFF, entry))).toMatchObject([
      { hint: expect.stringMatching(/surrogate pair, so the file loads without "disable-model/) },
    ]);
  },
);

test('a whole pair, or a backslash that escapes nothing, is read', () => {
  expect(misread(md('description: "\\ud83c\\udf31"', "when_to_use: '\\ud83c'"))).toEqual([]);
});

describe('lines that look like entries', () => {
  const codes = (content) => checkFrontmatter(file(content)).map(({ code }) => code);

  test.each([
    'arguments: $ARGUMENTS\n\nSort.',
    'context: !`git status`\n---\n',
    '---\nContext: a full shed\n---\n',
  ])('are prose in %j', (body) => {
    expect(codes(`---\ndescription: a\n---\n${body}`)).toEqual([]);
  });

  test.each([
    '\\---\ndisable\\-model\\-invocation: true\n\\---\n',
    `arguments: $1\n${OFF}\n---\n`,
    'Context: fork\n---\n',
  ])('are a header in %j', (content) => {
    expect(codes(content)).toEqual(['malformed-delimiter']);
  });
});
