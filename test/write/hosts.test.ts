import { expect, test } from 'vitest';
import { decodeFrontmatter, encodeFrontmatter, updateFrontmatter, yamlSafe } from '../../src/index.js';
import { md } from '../support/tree.js';

const codesOf = (result) => result.diagnostics?.map(({ code }) => code);
const encode = (fields, more) => encodeFrontmatter({ profile: 'claude-skill', fields, body: '', ...more });
const update = (content, more) =>
  updateFrontmatter({ source: 'a.md', content, profile: 'claude-skill', ...more });

test.each([
  ['a -- b', '"a -- b"'],
  ['a --- b', '"a -\\u002d- b"'],
  ['-----', '"-\\u002d\\u002d\\u002d-"'],
])('yamlSafe writes %s as %s', (text, written) => expect(yamlSafe(text)).toBe(written));

test('no key or value is written with three dashes in a row', () => {
  const fields = { description: '---', metadata: { 'a---b': [[[-1, '----']]] } };
  for (const { content } of [encode(fields), update('', { set: fields })]) {
    expect(content.split('---')).toHaveLength(3);
    expect(decodeFrontmatter({ source: 'a.md', content, profile: 'claude-skill' }).metadata).toEqual(fields);
  }
});

test('strict refuses a misspelled key, whether it is written or was there', () => {
  const fields = { allowed_tools: 'Read' };
  for (const strict of [false, true]) {
    const results = [
      encode(fields, { strict }),
      update(md('name: a'), { set: fields, strict }),
      update(md('allowed_tools: Read'), { set: { name: 'a' }, strict }),
    ];
    for (const result of results) expect(codesOf(result)).toEqual(strict ? ['misspelled-field'] : undefined);
  }
  expect(update(md('allowed_tools: Read'), { remove: ['allowed_tools'], strict: true }).ok).toBe(true);
});

test('a write that the host would not read whole is refused', () => {
  const set = { 'disable-model-invocation': true };
  const content = md('name: a # --- end');
  expect(codesOf(update(content, { set }))).toEqual(['host-misreads']);
  expect(codesOf(encode({ ...set, description: 'a \ud83c' }))).toEqual(['host-misreads']);
  expect(update(content, { set, profile: 'skill' }).ok).toBe(true);
});

test.each([
  [
    'a misspelled hook event',
    { hooks: { PreTooluse: [{ hooks: [{ type: 'command', command: 'lint' }] }] } },
    'invalid-hook',
  ],
  ['a hook with no command', { hooks: { PreToolUse: [{ hooks: [{ type: 'command' }] }] } }, 'invalid-hook'],
  ['a fork to a misspelled agent', { context: 'fork', agent: 'explore' }, 'unknown-name'],
  ['a denial that denies nothing', { 'disallowed-tools': ['bash'] }, 'denies-nothing'],
  ['a misspelled restriction', { disallowed_tools: 'Bash' }, 'misspelled-field'],
])('%s is refused, as check would refuse it', (_, fields, code) => {
  expect(codesOf(encode(fields))).toEqual([code]);
  expect(codesOf(update(md('name: a'), { set: fields }))).toEqual([code]);
});
