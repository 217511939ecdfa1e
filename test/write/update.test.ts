import { describe, expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile, updateFrontmatter } from '../../src/index.js';
import { md } from '../support/tree.js';

const update = (content, change) =>
  updateFrontmatter({ source: 'a.md', content, profile: 'agent', ...change });

test.each([
  [
    'a value, beside its comment',
    "# top\nname:   'a' # id\nx: 1",
    { set: { name: 'b' } },
    '# top\nname:   "b" # id\nx: 1',
  ],
  ['an empty value', 'x: # later\nname: a', { set: { x: 1 } }, 'x: 1 # later\nname: a'],
  ['a block scalar', 'name: >- # id\n  a\n  b\n\nx: 1', { set: { name: 'c' } }, 'name: "c" # id\n\nx: 1'],
  ['a list on one line', 'tools: a b', { set: { tools: ['c', 'd'] } }, 'tools: ["c", "d"]'],
  [
    'a block list',
    'tools: # few\n- a\n- b\n# end',
    { set: { tools: ['c'] } },
    'tools: # few\n  - "c"\n# end',
  ],
  [
    'a block list to an empty one',
    'tools: # few\n  - a\nx: 1',
    { set: { tools: [] } },
    'tools: [] # few\nx: 1',
  ],
  ['a value that was wrong', 'maxTurns: many', { set: { maxTurns: 2 } }, 'maxTurns: 2'],
  [
    'a top-level key, not its nested twin',
    'x:\n  name: a\nname: a',
    { set: { name: 'b' } },
    'x:\n  name: a\nname: "b"',
  ],
  ['a new key', 'name: a\n# end', { set: { tools: ['b'] } }, 'name: a\n# end\ntools:\n  - "b"'],
  ['a new key in an indented header', '  name: a', { set: { x: 1 } }, '  name: a\n  x: 1'],
  ['a new key in a null header', 'null # empty', { set: { x: 1 } }, ' # empty\nx: 1'],
  [
    'keys in braces',
    '{name: a, x, y: 1}',
    { set: { x: [1], z: 2 }, remove: ['name'] },
    '{x: [1], y: 1, z: 2}',
  ],
  [
    'a removed key',
    '# a\ntools:\n  - a # why\n\n# b\nname: b',
    { remove: ['tools', 'absent'] },
    '# a\n\n# b\nname: b',
  ],
  ['nothing', "name: 'a'", { set: { name: undefined } }, "name: 'a'"],
])('changes %s', (_, before, change, after) => {
  const crlf = (header) => `\uFEFF${md(header).replaceAll('\n', '\r\n')}---\nname: body\n`;
  expect(update(md(before), change)).toEqual({ ok: true, content: md(after) });
  expect(update(Buffer.from(crlf(before)), change)).toEqual({ ok: true, content: crlf(after) });
});

test('adds a header after the BOM, with the line ending of the file', () => {
  expect(update('\uFEFF# A\r\n', { set: { name: 'a' } }).content).toBe(
    '\uFEFF---\r\nname: "a"\r\n---\r\n# A\r\n',
  );
  expect(update('', { set: { name: 'a' } }).content).toBe('---\nname: "a"\n---\n');
  expect(update('# A\n', { remove: ['name'] }).content).toBe('# A\n');
});

test.each([
  ['a near miss', '--- \ntools: Read\n---\n', { set: { name: 'a' } }, 'malformed-delimiter'],
  ['a broken header', md('name: a: b'), { set: { name: 'a' } }, 'yaml-syntax'],
  ['bytes that are not UTF-8', Uint8Array.of(0xff), { set: { name: 'a' } }, 'invalid-encoding'],
  ['a wrong new value', md('name: a'), { set: { maxTurns: 0 } }, 'invalid-value'],
  ['a wrong value that stays', md('maxTurns: 0'), { set: { name: 'a' } }, 'invalid-value'],
  ['a forbidden key', md('name: a'), { set: { '<<': 1 } }, 'alias-or-merge-forbidden'],
  [
    'a removal that would change another value',
    md('name: |', '  a', 'x: 1', '  # note'),
    { remove: ['x'] },
    'unsupported-yaml',
  ],
])('refuses %s', (_, content, change, code) => {
  expect(update(content, change)).toEqual({
    ok: false,
    diagnostics: [expect.objectContaining({ code, source: 'a.md' })],
  });
});

test('throws if a key is both set and removed', () => {
  expect(() => update(md(), { set: { name: 'a' }, remove: ['name'] })).toThrow(TypeError);
});

describe('an edit by path', () => {
  const put = (path, value) => ({ path: path.split('.'), value });
  const drop = (path) => ({ path: path.split('.'), remove: true });

  test.each([
    ['a nested value', 'm:\n    a: 1.10 # v\n    b: x', [put('m.b', 2)], 'm:\n    a: 1.10 # v\n    b: 2'],
    [
      'a new entry',
      'm:\n  a: |\n    t\n# end\nx: 1',
      [put('m.b', [1])],
      'm:\n  a: |\n    t\n  b:\n    - 1\n# end\nx: 1',
    ],
    ['the maps on the way', 'x: 1', [put('m.n.o', true)], 'x: 1\nm:\n  "n":\n    o: true'],
    [
      'entries in braces',
      'm: {a: 01, b: 2} # c',
      [drop('m.b'), put('m.c.d', 1)],
      'm: {a: 01, c: {d: 1}} # c',
    ],
    ['the last entry', 'm: # c\n  # d\n  a: 1\nx: 1', [drop('m.a')], 'm: {} # c\n  # d\nx: 1'],
    ['a key with a dot', 'm:\n  a.b: 1', [{ path: ['m', 'a.b'], value: 2 }], 'm:\n  a.b: 2'],
    ['__proto__ as a key', 'x: 1', [put('__proto__.a', 1)], 'x: 1\n__proto__:\n  a: 1'],
    [
      'nothing that is absent or equal',
      "m: {a: 'b'}",
      [drop('n.a'), drop('m.c'), put('m.a', 'b')],
      "m: {a: 'b'}",
    ],
  ])('changes %s', (_, before, edits, after) => {
    const crlf = (header) => md(header).replaceAll('\n', '\r\n');
    expect(update(md(before), { edits })).toEqual({ ok: true, content: md(after) });
    expect(update(crlf(before), { edits })).toEqual({ ok: true, content: crlf(after) });
  });

  test.each(['m: text', 'm: [a]', 'm:'])('is refused if it runs through %s', (header) => {
    for (const edit of [put('m.0', 1), drop('m.0')]) {
      expect(update(md(header), { edits: [put('x', 1), edit] })).toEqual({
        ok: false,
        diagnostics: [expect.objectContaining({ code: 'invalid-type', expected: 'a map', line: 2 })],
      });
    }
  });

  test('is refused if it would change a neighbour', () => {
    const content = md('m:', '  a: |', '    t', '  b: 1', '    # note');
    expect(update(content, { edits: [drop('m.b')] }).diagnostics).toMatchObject([
      { code: 'unsupported-yaml' },
    ]);
  });

  test.each([
    { path: [], value: 1 },
    { path: ['a'] },
    { path: 'a.b', value: 1 },
    { ...put('a', 1), remove: true },
  ])('throws for %j', (edit) => expect(() => update(md('x: 1'), { edits: [edit] })).toThrow(TypeError));
});

describe('writing back what was decoded', () => {
  const ms = D.map(D.integer, (seconds) => seconds * 1000);
  const profile = defineProfile({
    name: 'job',
    extends: 'skill',
    fields: {
      timeout: ms,
      due: D.map(D.string, (text) => new Date(text)),
      retries: D.withDefault(D.integer, 3),
      steps: D.array(D.struct({ run: D.string, wait: ms })),
      sorted: D.map(D.array(D.string), (items) => items.toSorted()),
      limit: D.map(D.struct({ seconds: D.integer }), ({ seconds = 0 }) => ({ ms: seconds * 1000 })),
    },
  });
  const META = 'metadata:\n  version: 1.10\n  id: 12345678901234567890\n  owner: {team: a}\n  old: x';
  const STEPS = 'steps:\n- run: a # first\n  wait: 5\n  hidden: 1.0\n# second\n- {run: b}';

  test.each([
    [
      'converted values and defaults',
      'timeout: 5\ndue: 2030-01-01\nallowed-tools: a b',
      (read) => read,
      (text) => text,
    ],
    [
      'an added entry',
      META,
      ({ metadata }) => ({ metadata: { ...metadata, b: 1 } }),
      (text) => `${text}\n  b: 1`,
    ],
    [
      'a dropped entry',
      META,
      ({ metadata: { old: _, ...metadata } }) => ({ metadata }),
      (text) => text.replace('\n  old: x', ''),
    ],
    [
      'an added item',
      STEPS,
      ({ steps }) => ({ steps: [...steps, { run: 'c' }] }),
      (text) => `${text}\n- run: "c"`,
    ],
    [
      'moved items',
      STEPS,
      ({ steps }) => ({ steps: steps.toReversed() }),
      () => 'steps:\n# second\n- {run: b}\n- run: a # first\n  wait: 5\n  hidden: 1.0',
    ],
    [
      'a changed item',
      STEPS,
      ({ steps: [a, b] }) => ({ steps: [{ ...a, run: 'z' }, b] }),
      (text) => text.replace('a #', '"z" #'),
    ],
    [
      'an item of a sorted list',
      'sorted: [b, a]',
      ({ sorted }) => ({ sorted: sorted.slice(0, 1) }),
      () => 'sorted: [a]',
    ],
    [
      'a key that the profile renames',
      'limit: {note: a, seconds: 5}',
      () => ({ limit: {} }),
      () => 'limit: {note: a}',
    ],
  ])('%s', (_, header, toSet, expected) => {
    const file = { source: 'a.md', content: md(header), profile };
    const set = toSet(decodeFrontmatter(file).metadata);
    expect(updateFrontmatter({ ...file, set })).toEqual({ ok: true, content: md(expected(header)) });
  });
});

test('rules of which the last decides are written in the order given', () => {
  const content = md('description: a', 'permission:', "  read: 'allow'");
  const put = (permission) => update(content, { profile: 'opencode-agent', set: { permission } }).content;
  expect(put({ '*': 'deny', read: 'allow' })).toBe(
    md('description: a', 'permission:', '  "*": "deny"', '  read: "allow"'),
  );
  expect(put({ read: 'allow', bash: 'deny' })).toBe(content.replace("'allow'", '\'allow\'\n  bash: "deny"'));
});

describe('what a profile converts or hides in a list', () => {
  const seconds = D.map(D.integer, (n) => n * 1000);
  const job = D.struct({ id: D.string, t: seconds });
  const profile = defineProfile({
    name: 'jobs',
    fields: { jobs: D.array(job), waits: D.array(seconds), main: D.withDefault(job, { t: 5000 }) },
  });
  const [A, B] = ['  - {id: a, t: 5, owner: me}', '  - {id: b, t: 6, owner: you}'];
  const edited = (content, change) => {
    const file = { source: 'a.md', content, profile };
    return updateFrontmatter({ ...file, set: change(decodeFrontmatter(file).metadata) });
  };

  test.each([
    [
      'an edit beside an addition',
      ([a, b]) => [{ ...a, id: 'x' }, b, { id: 'c' }],
      [A.replace('a,', '"x",'), B, '  - id: "c"'],
    ],
    ['a replacement', ([a]) => [a, { id: 'c' }], [A, '  - id: "c"']],
    [
      'a swap with new names',
      ([a, b]) => [
        { ...b, id: 'y' },
        { ...a, id: 'x' },
      ],
      [B.replace('b,', '"y",'), A.replace('a,', '"x",')],
    ],
    ['a copy', ([a, b]) => [a, b, { ...a, id: 'c' }], [A, B, '  - id: "c"', '    t: 5']],
  ])('stays with its item through %s', (_, change, lines) => {
    expect(edited(md('jobs:', A, B), ({ jobs }) => ({ jobs: change(jobs) })).content).toBe(
      md('jobs:', ...lines),
    );
  });

  test('is not converted again in an item that is repeated, and the comments stay', () => {
    const { content } = edited(md('waits: [1, # short', '  2]'), ({ waits }) => ({
      waits: [...waits, waits[0]],
    }));
    expect(content).toBe(md('waits: [1, # short', '  2, 1]'));
  });

  test('or in a default: that edit is refused', () => {
    const { diagnostics } = edited(md('waits: []'), ({ main }) => ({ main: { ...main, id: 'a' } }));
    expect(diagnostics).toMatchObject([{ code: 'invalid-value', field: 'main' }]);
  });
});
