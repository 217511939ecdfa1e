// The changes are written from the gate's documented rules, not from the marks in the profiles' tables.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/decoders/profile.js';
import { findWidenings } from '../../src/gate/authority.js';
import { decodeFrontmatter, profiles } from '../../src/index.js';
import { soundDraft } from '../generators/drafts.js';
import { toSample } from '../generators/sample.js';
import { check } from '../settings.js';

// Each arbitrary below gives a field's value as [before, after].
const tools = fc.uniqueArray(fc.constantFrom('Read', 'Bash', 'Bash(ls)', 'Bash(*)', 'bash', 'Edit', '*'), {
  minLength: 2,
});
const shrinks = tools.chain((all) =>
  fc.shuffledSubarray(all, { minLength: 1, maxLength: all.length - 1 }).map((some) => [all, some]),
);
const swapsOne = tools.map(([first, second, ...rest]) => [
  [first, ...rest],
  [...rest, second],
]);
const appears = (value) => value.map((now) => [undefined, now]);
const reversed = (change) => change.map(([before, after]) => [after, before]);
const becomes = (value) => fc.constantFrom([undefined, value], [!value, value]);
const falls = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.nat(99)).map(([now, by]) => [now + by + 1, now]);
const anyChange = fc.shuffledSubarray([undefined, 'a', 'b'], { minLength: 2, maxLength: 2 });

const denies = fc.oneof(reversed(shrinks), appears(tools));
const NARROWS = {
  'allowed-tools': fc.oneof(shrinks, reversed(appears(tools))),
  tools: fc.oneof(shrinks, appears(tools)),
  disallowedTools: denies,
  'disallowed-tools': denies,
  'disable-model-invocation': becomes(true),
  'user-invocable': becomes(false),
  invocable: becomes(false),
  maxTurns: falls,
};
const DESCRIPTIVE =
  'description when_to_use argument-hint license compatibility metadata tags color autoCompactWindow'.split(
    ' ',
  );

function harmless(key) {
  if (DESCRIPTIVE.includes(key)) return anyChange;
  const same = fc.constantFrom([undefined, undefined], ['a', 'a']);
  return fc.oneof(NARROWS[key] ?? same, fc.constant([undefined, undefined]));
}

function widens(key) {
  if (!(key in NARROWS)) return anyChange;
  return /tools$/i.test(key) ? fc.oneof(reversed(NARROWS[key]), swapsOne) : reversed(NARROWS[key]);
}

const side = (changes, index) =>
  Object.fromEntries(
    Object.entries(changes).flatMap(([key, change]) =>
      change[index] === undefined ? [] : [[key, change[index]]],
    ),
  );
const widened = (fields, changes) =>
  findWidenings(fields, side(changes, 0), side(changes, 1)).map(({ field }) => field);

test('a record against itself passes', () => {
  check(
    fc.property(soundDraft, (draft) => {
      const decode = () => decodeFrontmatter({ source: 'a.md', ...toSample(draft) }).metadata;
      expect(findWidenings(fieldsOf(profiles[draft.profile]), decode(), decode())).toEqual([]);
    }),
  );
});

for (const [name, profile] of Object.entries(profiles)) {
  const fields = fieldsOf(profile);
  const keys = [...fields.keys()];
  const narrowing = fc.record(Object.fromEntries(keys.map((key) => [key, harmless(key)])));

  test(`${name}: pure narrowing always passes`, () => {
    check(fc.property(narrowing, (changes) => void expect(widened(fields, changes)).toEqual([])));
  });

  test(`${name}: a widening never passes, however much narrows beside it`, () => {
    const widening = fc
      .constantFrom(...keys.filter((key) => !DESCRIPTIVE.includes(key)))
      .chain((key) => fc.tuple(fc.constant(key), widens(key)));
    check(
      fc.property(narrowing, widening, (changes, [key, change]) => {
        expect(widened(fields, { ...changes, [key]: change })).toEqual([key]);
      }),
    );
  });
}
