import { describe, expect, test } from 'vitest';
import { decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

/** The entry under test on line 2, then the required keys that it leaves open. */
function decodeEntry(profile, key, typed) {
  const required = ['name', 'description'].filter((other) => other !== key).map((other) => `${other}: a`);
  return decodeHeader([`${key}: ${typed}`, ...required].join('\n'), profile);
}

test.each([
  ['claude-skill', 'compatibility', 500, '500'],
  ['agentskills', 'compatibility', 500, '500'],
  ['agentskills', 'description', 1024, '1,024'],
  ['agentskills', 'name', 64, '64'],
])('%s takes a %s of up to %i code points', (profile, key, length, named) => {
  const longest = '𠮷'.repeat(length);
  expect(metadataOf(decodeEntry(profile, key, longest))[key]).toBe(longest);

  const tooLong = decodeEntry(profile, key, 'a'.repeat(length + 1));
  expect(faultsOf(tooLong)).toEqual([`2:${key.length + 3} invalid-value ${key}`]);
  expect(onlyDiagnosticOf(tooLong).expected).toContain(`at most ${named} `);
});

describe('claude-agent', () => {
  test.each(['code-reviewer', 'Code Reviewer', 'a-'])('takes the name %j', (name) => {
    expect(metadataOf(decodeEntry('claude-agent', 'name', name)).name).toBe(name);
  });

  test.each(['plugin:reviewer', '"a:"', '-reviewer'])('refuses the name %j', (typed) => {
    expect(faultsOf(decodeEntry('claude-agent', 'name', typed))).toEqual(['2:7 invalid-value name']);
  });

  test.each([
    ['mcpServers', '[docs, {db: {args: [1, true, null]}}]', ['docs', { db: { args: [1, true, null] } }]],
    ['mcpServers', '{db: {command: run}}', { db: { command: 'run' } }],
    ['hooks', '\n  Stop:\n    - hooks:\n        - timeout: 1.5', { Stop: [{ hooks: [{ timeout: 1.5 }] }] }],
  ])('reads %s: %j as JSON', (key, typed, value) => {
    expect(metadataOf(decodeEntry('claude-agent', key, typed))[key]).toStrictEqual(value);
  });

  test.each([
    ['mcpServers', '[a, .inf]', '2:17'],
    ['mcpServers', '{a: .inf}', '2:17'],
    ['hooks', '{a: [{b: .nan}]}', '2:17'],
  ])('refuses %s: %s, which JSON cannot hold', (key, typed, place) => {
    expect(faultsOf(decodeEntry('claude-agent', key, typed))).toEqual([`${place} invalid-value ${key}`]);
  });
});

describe('agentskills', () => {
  test.each([
    ['letters, digits and hyphens', 'pdf-2-text'],
    ['a leading digit', '3d'],
    ['Cyrillic', 'обзор-кода'],
    ['a script without case', '代码审查'],
    ['a script with combining marks', 'हिंदी'],
    ['128 code points that compose to 64', 'e\u0301'.repeat(64)],
  ])('takes a name of %s, as typed', (_, name) => {
    expect(metadataOf(decodeEntry('agentskills', 'name', name)).name).toBe(name);
  });

  test.each([
    ['a capital', 'Pdf'],
    ['a Cyrillic capital', 'Обзор'],
    ['a leading hyphen', '-pdf'],
    ['a trailing hyphen', 'pdf-'],
    ['two hyphens in a row', 'pdf--text'],
    ['an underscore', 'pdf_text'],
    ['a blank', 'pdf text'],
    ['a slash', '../pdf'],
    ['an emoji', 'pdf😀'],
    ['a leading combining mark', '\u0301a'],
    ['33 ligatures that expand to 66 letters', 'ﬁ'.repeat(33)],
    ['65,000 combining marks', `a${'\u0F73'.repeat(65_000)}`],
  ])('refuses a name with %s', (_, name) => {
    expect(faultsOf(decodeEntry('agentskills', 'name', name))).toEqual(['2:7 invalid-value name']);
  });

  test.each(['" "', '"\\n\\t"'])('refuses the blank description %s', (typed) => {
    const result = decodeEntry('agentskills', 'description', typed);
    expect(faultsOf(result)).toEqual(['2:14 invalid-value description']);
  });

  test('reads each value of metadata as the text typed', () => {
    const result = decodeEntry('agentskills', 'metadata', '{a: 3.20, b: 010, c: True, d: "x\\ty", e: .inf}');
    expect(metadataOf(result).metadata).toStrictEqual({
      a: '3.20',
      b: '010',
      c: 'True',
      d: 'x\ty',
      e: '.inf',
    });
  });

  test.each(['[b]', '{b: c}', 'null'])('refuses %s as a value of metadata', (typed) => {
    const result = decodeEntry('agentskills', 'metadata', `{a: ${typed}}`);
    expect(faultsOf(result)).toEqual(['2:15 invalid-type metadata']);
  });
});
