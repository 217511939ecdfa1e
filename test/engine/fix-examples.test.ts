import { expect, test } from 'vitest';
import { checkFrontmatter, decodeFrontmatter, fixFrontmatter } from '../../src/index.js';
import { md } from '../support/tree.js';

const file = (content, profile = 'agent') => ({ source: 'a.md', content, profile });
const EXAMPLE =
  '<example>\nContext: A full shed\nuser: "Sort these"\n\n<commentary>\n  Why # so\n</commentary>\n</example>';

test.each([
  ['below the text', `Use when asked. Examples:\n\n${EXAMPLE}`],
  ['below text that is sound by itself', `Use when asked.\n${EXAMPLE}`],
  ['with labels between them', `Sorts.\nExamples:\n${EXAMPLE}\nExample 2: more\n${EXAMPLE}`],
  ['opened on the line of the key', `Sorts. ${EXAMPLE}`],
  ['in an outer tag', `Sorts.\n<examples>\n${EXAMPLE}\n</examples>`],
  ['with a tag after the last', `Sorts.\n${EXAMPLE}\n<commentary>Why</commentary>`],
  ['with no text above', `\n${EXAMPLE}`, EXAMPLE],
  ['below a block', `|\n  Sorts.\n${EXAMPLE}`, `Sorts.\n${EXAMPLE}`],
])('unindented examples %s become a block', (_, typed, description = typed) => {
  for (const ending of ['\n', '\r\n']) {
    for (const profile of ['agent', 'claude-skill']) {
      const before = md('name: a', `description: ${typed}`, '', 'model: <a></a>').replaceAll('\n', ending);
      expect(checkFrontmatter(file(before, profile))[0].hint).toMatch(/Write \| after its key/);

      const { content } = fixFrontmatter(file(before, profile));
      expect(content).toContain(`description: |-${ending}  `);
      expect(content.split(ending)).toHaveLength(content.split('\n').length);
      expect(decodeFrontmatter(file(content, profile)).metadata).toEqual({
        name: 'a',
        description,
        model: '<a></a>',
      });
    }
  }
});

test.each([
  ['a key between two examples', `a\n${EXAMPLE}\ntools: Read\n${EXAMPLE}`],
  ['an unknown key between two examples', `a\n${EXAMPLE}\nversion: 1\n${EXAMPLE}`],
  ['a key in capitals between two examples', `a\n${EXAMPLE}\nTools: Read\n${EXAMPLE}`],
  ['a key inside an example', 'a\n<example>\ntools: Read\n</example>'],
  ['an indented key below the last', `a\n${EXAMPLE}\n\n  tools: Read`],
  ['an example that is never closed', `a\n${EXAMPLE}\n<example>\nb`],
  ['text after the last', `a\n${EXAMPLE}\nand more`],
  ['an open quote', `"a\n${EXAMPLE}`],
  ...[
    'tools: Read',
    'Tools : Read',
    'tool: Read',
    '"tools": Read',
    '**tools**: Read',
    'allowed_tools: Read',
    'Disallowed Tools: Bash',
    'disallowed\u2011tools: Bash',
    'max turns: 3',
    'x: y, tools\uFF1ARead',
    'seedstools: Read',
    '\\ntools: Read',
  ].map((entry) => [entry, `Sorts seeds. ${entry}`]),
  ['a key in braces', '{tools: Read}'],
])('a description with %s is left alone', (_, value) => {
  const content = md('name: a', `description: ${value}`);
  expect(fixFrontmatter(file(content))).toMatchObject({
    content,
    fixed: [],
    remaining: [{ severity: 'error' }],
  });
});

test.each([
  ['context: fork', false],
  ['Context: Fork', false],
  ['hooks: {}', false],
  ['Context: a full shed', true],
  ['<example>\\nContext: a full shed', true],
  ['DevTools: open', true],
])('in a skill, a description that ends in %j is fixed: %s', (end, isFixed) => {
  expect(fixFrontmatter(file(md(`description: Sorts. ${end}`), 'claude-skill')).fixed.length > 0).toBe(
    isFixed,
  );
});

test('a heading between two rules is not made a header', () => {
  const content = '--- \n# Title\n---\nText\n';
  expect(fixFrontmatter(file(content)).content).toBe(content);
});
