import fc from 'fast-check';
import { expect, test } from 'vitest';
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
