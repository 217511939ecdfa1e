// What the decoder refuses when the caller says nothing about `strict`.
import { expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { md } from '../support/tree.js';

const codesOf = (content, profile, strict) =>
  decodeFrontmatter({ source: 'a.md', content, profile, strict }).diagnostics?.map(({ code }) => code) ?? [];

const agent = (...lines) => md('name: a', 'description: b', ...lines);
const OWN = defineProfile({
  name: 'own',
  fields: { deny: D.describe(D.stringList, { authority: 'deny-list' }) },
});

test.each([
  ['a header below a blank line', `\n${md('allowed-tools: Read')}`, 'claude-skill', 'malformed-delimiter'],
  ['a misspelled list of tools', agent('tool: Read'), 'claude-agent', 'misspelled-field'],
  ['a misspelled switch', md('disable_model_invocation: true'), 'claude-skill', 'misspelled-field'],
  ['a denial that denies nothing', agent('disallowedTools: bash'), 'claude-agent', 'denies-nothing'],
  ["a misspelled denial in a user's profile", md('Deny: Bash'), OWN, 'misspelled-field'],
])('%s is refused unless strict is false', (_, content, profile, code) => {
  expect(codesOf(content, profile)).toEqual([code]);
  expect(codesOf(content, profile, true)).toEqual([code]);
  expect(codesOf(content, profile, false)).toEqual([]);
});

test.each(['allowed_tools: Read', 'descrption: a'])(
  '%s loses no restriction, so only strict refuses it',
  (line) => {
    expect(codesOf(md(line), 'claude-skill')).toEqual([]);
    expect(codesOf(md(line), 'claude-skill', true)).toEqual(['misspelled-field']);
  },
);

test.each(['skill', 'bundle-skill', 'agent'])('%s accepts what its specification does', (profile) => {
  for (const content of [
    `\n${md('name: a')}`,
    md('tool: Read', 'disable_model_invocation: true'),
    '---js\n{}\n---\n',
  ])
    expect(codesOf(content, profile)).toEqual([]);
});

test.each(['---js', '---anything', '--- JavaScript', '---\tJSON ', '\uFEFF---coffee\r'])(
  'the first line %j names a language, whatever follows',
  (line) => expect(codesOf(`${line}\nProse.\n`, 'opencode-agent')).toEqual(['malformed-delimiter']),
);

test.each(['--- text', '----'])('the first line %j is prose', (line) => {
  expect(codesOf(`${line}\nProse.\n`, 'opencode-agent')).toEqual([]);
});
