// A change is worded once, and printed with the file's values or without them.
import { describe, expect, test } from 'vitest';
import { itemsOf } from '../../../src/report/changes/items.js';
import { inOwnWords, listed, quoted, say, was, withValues } from '../../../src/report/changes/sentence.js';

const OURS = ['Bash', 'ask'];
const numbered = (count) => Array.from({ length: count }, (_, index) => `t${index}`);

test.each([
  [listed(['Bash', 'x', 'y'], 'tool', OURS), 'Bash and 2 more', '<Bash>, <x> and <y>'],
  [listed(['x'], 'tool', OURS), '1 tool', '<x>'],
  [listed(['Bash(a\nb)', 'Bash(c'], 'tool', OURS), 'Bash(…)', '<Bash(a\nb)> and <Bash(c>'],
  [listed(['Bash: x', 'Bashful'], 'tool', OURS), '2 tools', '<Bash: x> and <Bashful>'],
  [quoted('ask', 'set', OURS), 'ask', '<ask>'],
  [quoted(false, 'set'), 'false', '<false>'],
  [quoted([['Bash']], 'set', OURS), 'set', '<[["Bash"]]>'],
  [was('ask', OURS), ' (was ask)', ' (was <ask>)'],
  [was('x', OURS), '', ' (was <x>)'],
  [was(undefined), '', ''],
])('%j is said as %j, or with its values as %j', (part, own, valued) => {
  expect(inOwnWords(say`${part}`)).toBe(own);
  expect(withValues(say`${part}`, (value) => `<${value}>`)).toBe(valued);
});

test('of a long list the shortest items are shown, since those are mostly the widest', () => {
  const { values, more } = listed([...numbered(20).map((name) => `Bash(${name})`), 'Bash'], 'tool');
  expect([values.length, values.at(-1), more]).toEqual([12, 'Bash', 9]);
});

describe('a report keeps', () => {
  const a = (length) => 'a'.repeat(length);
  const kept = (values) => {
    const code = 'added' in values ? 'grants' : 'setting';
    const change = { kind: 'setting', code, name: 'a', effect: 'widens', hosts: [], ...values };
    return itemsOf([{ path: '/a', readings: [], errors: [], changes: [change] }])[0].changes[0];
  };

  test.each([
    { added: numbered(100), removed: [a(200)] },
    { before: a(200), after: [a(996)] },
    { before: 1, after: { a: false } },
  ])('case %#: all of a short change', (values) => {
    expect(kept(values)).toMatchObject(values);
  });

  test.each([
    [
      { added: numbered(101), removed: [a(201)] },
      { added: [...numbered(100), '…'], removed: [`${a(199)}…`] },
    ],
    [{ before: `${a(198)}🙂a` }, { before: `${a(198)}\uFFFD…` }],
    [{ after: [a(997)] }, { after: `["${a(197)}…` }],
    [{ after: { b: a(997) } }, { after: `{"b":"${a(193)}…` }],
  ])('case %#: the start of a long one', (values, start) => {
    expect(kept(values)).toMatchObject(start);
  });
});
