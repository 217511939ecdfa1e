import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entryOf, isPlainObject } from '../../src/core/data.js';
import { D, decodeFrontmatter, defineProfile, updateFrontmatter } from '../../src/index.js';
import { soundDraft } from '../generators/drafts.js';
import { toSample } from '../generators/sample.js';
import { check } from '../settings.js';
import { jsonValue } from './json.js';

const REMOVE = Symbol('remove');
const change = fc.oneof(jsonValue, fc.constant(REMOVE));
const edit = (key, value) => (value === REMOVE ? { remove: [key] } : { set: { [key]: value } });

/** Reads the given keys whole, whatever their values, so that no change to one goes unseen. */
const profileOf = (keys) =>
  defineProfile({ name: 'all', fields: Object.fromEntries(keys.map((key) => [key, D.json])) });

test('in a header of any style, an update changes its key and no other', () => {
  check(
    fc.property(soundDraft, fc.nat(), change, (draft, index, value) => {
      const keys = [...draft.entries.map(({ key }) => key), 'new-key'];
      const key = keys[index % keys.length];
      const file = { source: 'a.md', content: toSample(draft).content, profile: profileOf(keys) };
      const before = decodeFrontmatter(file);
      // JSON holds no NaN.
      fc.pre(before.ok);

      const others = Object.entries(before.metadata).filter(([other]) => other !== key);
      const metadata = Object.fromEntries(value === REMOVE ? others : [...others, [key, value]]);
      const { content } = updateFrontmatter({ ...file, ...edit(key, value) });
      expect(decodeFrontmatter({ ...file, content })).toEqual({ ...before, metadata });
    }),
    { numRuns: 500 },
  );
});

const entry = (key) =>
  fc.constantFrom(
    `${key}: plain\n`,
    `${key}:   'quoted'   # note\n`,
    `"${key}":\n`,
    `${key}: [a,\n  b]\n`,
    `${key}: >-\n  folded\n  text\n`,
    `${key}: # note\n- a\n-   b\n`,
    `${key}:\n    a: 1\n    # inner\n    b:\n`,
  );
const gap = fc.constantFrom('', '\n', '# between\n', '\n#\n\n');

test('an update changes only its own span', () => {
  const above = fc.tuple(fc.constantFrom('', '\uFEFF'), fc.constant('---\n'), gap, entry('a'), gap);
  const below = fc.tuple(gap, entry('c'), gap, fc.constant('---\nb: body\n'));
  check(
    fc.property(
      above,
      entry('b'),
      below,
      fc.constantFrom('\n', '\r\n'),
      change,
      (above, own, below, ending, value) => {
        const [head, middle, tail] = [above.join(''), own, below.join('')].map((part) =>
          part.replaceAll('\n', ending),
        );
        const file = { source: 'a.md', content: head + middle + tail, profile: 'skill' };
        const { content } = updateFrontmatter({ ...file, ...edit('b', value) });

        const span = content.slice(head.length, -tail.length);
        expect(content).toBe(head + span + tail);
        expect(span).toMatch(value === REMOVE ? /^$/ : new RegExp(`^"?b"?:([^\\r\\n]*${ending})+$`));
      },
    ),
  );
});

test('setting what was decoded changes no byte', () => {
  let written = 0;
  check(
    fc.property(soundDraft.map(toSample), ({ content, profile }) => {
      const file = { source: 'a.md', content, profile };
      const result = updateFrontmatter({ ...file, set: decodeFrontmatter(file).metadata });
      // A file that decodes may still have an error for `check`, and then no update of it is written.
      expect(result).toEqual(updateFrontmatter(file).ok ? { ok: true, content } : updateFrontmatter(file));
      if (result.ok) written++;
    }),
    { numRuns: 300 },
  );
  expect(written).toBeGreaterThan(150);
});

const whole = defineProfile({ name: 'whole', rest: D.json });

const pathsIn = (map) => [
  ['new-key'],
  ...Object.entries(map).flatMap(([key, value]) => [
    [key],
    ...(isPlainObject(value) ? pathsIn(value).map((path) => [key, ...path]) : []),
  ]),
];

function withChange(map, [key, ...below], value) {
  const others = Object.entries(map).filter(([other]) => other !== key);
  if (below.length > 0)
    return Object.fromEntries([...others, [key, withChange(entryOf(map, key), below, value)]]);
  return Object.fromEntries(value === REMOVE ? others : [...others, [key, value]]);
}

test('in a header of any style, a nested edit changes only its own value, by path or by set', () => {
  check(
    fc.property(soundDraft.map(toSample), fc.nat(), change, ({ content }, index, value) => {
      const file = { source: 'a.md', content, profile: whole, strict: false };
      const before = decodeFrontmatter(file);
      const paths = before.ok ? pathsIn(before.metadata).filter(({ length }) => length > 1) : [];
      fc.pre(paths.length > 0);

      const path = paths[index % paths.length];
      const metadata = withChange(before.metadata, path, value);
      const edits = [value === REMOVE ? { path, remove: true } : { path, value }];
      for (const update of [{ edits }, { set: metadata }]) {
        const result = updateFrontmatter({ ...file, ...update });
        expect(result.diagnostics).toBeUndefined();
        expect(decodeFrontmatter({ ...file, content: result.content })).toEqual({ ...before, metadata });
      }
    }),
    { numRuns: 300 },
  );
});

test('a nested edit changes only its own span', () => {
  const indented = (lines) => lines.join('').replace(/^(?=.)/gm, '   ');
  check(
    fc.property(
      fc.tuple(gap, entry('a'), gap),
      entry('b'),
      fc.tuple(gap, entry('c')),
      change,
      (above, own, below, value) => {
        const [head, tail] = [`---\nm:\n${indented(above)}`, `${indented(below)}x: 1.10\n---\n`];
        const path = ['m', 'b'];
        const { content } = updateFrontmatter({
          source: 'a.md',
          content: head + indented([own]) + tail,
          profile: 'skill',
          edits: [value === REMOVE ? { path, remove: true } : { path, value }],
        });
        const span = content.slice(head.length, -tail.length);
        expect(content).toBe(head + span + tail);
        expect(span).toMatch(value === REMOVE ? /^$/ : /^ {3}"?b"?:/);
      },
    ),
  );
});

test('in a header of any style, a list takes any order of its items and new ones', () => {
  const picks = fc.array(
    fc.oneof(
      fc.nat(),
      jsonValue.map((value) => ({ value })),
    ),
    { maxLength: 4 },
  );
  check(
    fc.property(soundDraft.map(toSample), picks, ({ content }, picks) => {
      const file = { source: 'a.md', content, profile: whole, strict: false };
      const before = decodeFrontmatter(file);
      const [key, items] =
        Object.entries(before.metadata ?? {}).find(([, value]) => Array.isArray(value) && value.length > 0) ??
        [];
      fc.pre(items !== undefined);

      const set = {
        [key]: picks.map((pick) => (typeof pick === 'number' ? items[pick % items.length] : pick.value)),
      };
      const result = updateFrontmatter({ ...file, set });
      expect(result.diagnostics).toBeUndefined();
      expect(decodeFrontmatter({ ...file, content: result.content }).metadata).toEqual({
        ...before.metadata,
        ...set,
      });
    }),
    { numRuns: 300 },
  );
});
