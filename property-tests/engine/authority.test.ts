// The changes are written from the gate's documented rules, not from the meanings in the profiles' tables.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/core/decoders/profile.js';
import { compareFrontmatter, profiles } from '../../src/index.js';
import { soundDraft } from '../generators/drafts.js';
import { toSample } from '../generators/sample.js';
import { check } from '../settings.js';
import { keysForReview } from './differences.js';

// Each arbitrary below gives a field's value as [before, after]. No host takes two of these items for one.
const ITEMS = ['Grep', 'Bash', 'Edit', 'WebFetch(domain:a)', 'mcp__a__b', 'read_file'];
const tools = fc.uniqueArray(fc.constantFrom(...ITEMS), { minLength: 2 });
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
  'allowed-tools': fc.oneof(shrinks, reversed(appears(tools)), fc.constant([['Bash'], ['Bash(ls)']])),
  tools: fc.oneof(shrinks, appears(tools)),
  agents: shrinks,
  disallowedTools: denies,
  'disallowed-tools': denies,
  excludeAgent: denies,
  'disable-model-invocation': becomes(true),
  disable: becomes(true),
  readonly: becomes(true),
  'user-invocable': becomes(false),
  invocable: becomes(false),
  ...Object.fromEntries(['maxTurns', 'max_turns', 'timeout_mins', 'steps'].map((key) => [key, falls])),
};
const DESCRIPTIVE =
  `description when_to_use argument-hint license compatibility metadata tags color autoCompactWindow
  reasoning-effort deferred-tool-loading include-custom-instructions advancedOptions applyTo variant prompt temperature
  top_p hidden options template display_name is_background force-default-model`.split(/\s+/);

/** Where a key differs from its namesakes. `null` leaves out one that merges with another or is no YAML: those have tests of their own. */
const EXCEPTIONS = {
  'claude-skill': { disallowedTools: null },
  'copilot-agent': { infer: null },
  'copilot-prompt': { tools: shrinks, mode: null },
  'opencode-agent': { tools: null, permission: null, maxSteps: null },
  'gemini-agent': { tools: fc.constantFrom([['glob', 'read_file'], ['glob']], [undefined, ['glob']]) },
  'cursor-agent': { tools: null, background: anyChange },
};

/** A tool that one list gains is no gain while the other withholds it, so a widening goes without that list. */
const OPPOSITES = {
  tools: { disallowedTools: [] },
  disallowedTools: { tools: [] },
  'allowed-tools': { 'disallowed-tools': [] },
};

const side = (changes, index) =>
  Object.fromEntries(
    Object.entries(changes).flatMap(([key, change]) =>
      change[index] === undefined ? [] : [[key, change[index]]],
    ),
  );

test('a file against itself has no change', () => {
  check(
    fc.property(soundDraft, (draft) => {
      const { profile, content } = toSample(draft);
      expect(compareFrontmatter({ profile, before: content, after: content })).toEqual({
        ok: true,
        changes: [],
      });
    }),
  );
});

for (const [name, profile] of Object.entries(profiles)) {
  const narrows = {
    ...NARROWS,
    ...Object.fromEntries(DESCRIPTIVE.map((key) => [key, anyChange])),
    ...EXCEPTIONS[name],
  };
  const keys = [...fieldsOf(profile).keys()].filter((key) => narrows[key] !== null);
  const harmless = (key) =>
    fc.oneof(narrows[key] ?? fc.constant(['a', 'a']), fc.constant([undefined, undefined]));
  const narrowing = fc.record(Object.fromEntries(keys.map((key) => [key, harmless(key)])));
  const widens = (key) => {
    if (!narrows[key]) return anyChange;
    return /tools$/i.test(key) ? fc.oneof(reversed(narrows[key]), swapsOne) : reversed(narrows[key]);
  };
  const forReview = (changes) => keysForReview(profile, side(changes, 0), side(changes, 1));

  test(`${name}: pure narrowing always passes`, () => {
    check(fc.property(narrowing, (changes) => void expect(forReview(changes)).toEqual([])));
  });

  test(`${name}: a widening never passes, however much narrows beside it`, () => {
    const widening = fc
      .constantFrom(...keys.filter((key) => narrows[key] !== anyChange))
      .chain((key) => fc.tuple(fc.constant(key), widens(key)));
    check(
      fc.property(narrowing, widening, (changes, [key, change]) => {
        expect(forReview({ ...changes, ...OPPOSITES[key], [key]: change })).toContain(key);
      }),
    );
  });
}
