import { expect, test } from 'vitest';
import { updateFrontmatter } from '../../src/index.js';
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
