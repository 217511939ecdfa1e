// OpenCode's ordered maps, against an evaluator that shares no code with the comparison.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { profiles } from '../../src/index.js';
import { check } from '../settings.js';
import { keysForReview } from './differences.js';

const ACTIONS = ['deny', 'ask', 'allow'];
const CALLS = ['bash', 'edit', 'webfetch', 'websearch', 'other'].flatMap((tool) =>
  ['git', 'git push', 'git log', 'rm x'].map((input) => [tool, input]),
);

const matches = (glob, text) =>
  new RegExp(
    `^${glob
      .replaceAll('*', '.*')
      .replaceAll('?', '.')
      .replace(/ \.\*$/, '( .*)?')}$`,
  ).test(text);
const asMap = (value) => (typeof value === 'string' ? { '*': value } : value);

function answer({ tools = {}, permission = {} }, [tool, input], byDefault) {
  const merged = {};
  for (const [name, isOn] of Object.entries(tools))
    merged[name === 'write' ? 'edit' : name] = isOn ? 'allow' : 'deny';
  let last = byDefault;
  for (const [name, actions] of Object.entries(Object.assign(merged, asMap(permission)))) {
    for (const [pattern, action] of Object.entries(asMap(actions))) {
      if (matches(name, tool) && matches(pattern, input)) last = action;
    }
  }
  return ACTIONS.indexOf(last);
}

const widens = (before, after) =>
  CALLS.some((call) =>
    ACTIONS.some((byDefault) => answer(after, call, byDefault) > answer(before, call, byDefault)),
  );
const passes = (before, after) => keysForReview(profiles['opencode-agent'], before, after).length === 0;

const action = fc.constantFrom(...ACTIONS);
const mapOf = (keys, value) =>
  fc.array(fc.tuple(fc.constantFrom(...keys), value), { maxLength: 4 }).map(Object.fromEntries);
const NAMES = ['*', 'bash', 'b?sh', 'edit', 'web*', 'websearch'];
const actions = fc.oneof(action, mapOf(['*', 'git *', 'git push', 'rm *'], action));
const permission = mapOf(NAMES, actions);
const agent = fc.record(
  {
    tools: mapOf(['*', 'bash', 'write', 'edit'], fc.boolean()),
    permission: fc.oneof(action, permission, permission),
  },
  { requiredKeys: [] },
);

/** Two that are drawn apart seldom pass, so most pairs differ by one entry or by order alone. */
const nearby = fc
  .tuple(agent, permission, fc.constantFrom(...NAMES), actions)
  .chain(([rest, map, name, value]) => {
    const edited = Object.entries({ ...map, [name]: value });
    return fc
      .oneof(
        fc.constant(edited),
        fc.shuffledSubarray(edited),
        fc.shuffledSubarray(edited, { minLength: edited.length }),
      )
      .map((entries) => [
        { ...rest, permission: map },
        { ...rest, permission: Object.fromEntries(entries) },
      ]);
  });

test('no change passes after which any call is answered more freely, whatever the defaults', () => {
  const seen = { passed: 0, widened: 0 };
  check(
    fc.property(fc.oneof(nearby, nearby, fc.tuple(agent, agent)), ([before, after]) => {
      if (widens(before, after)) {
        seen.widened++;
        expect(passes(before, after)).toBe(false);
      } else if (passes(before, after)) seen.passed++;
    }),
    { numRuns: 1500 },
  );
  expect(Math.min(seen.passed, seen.widened)).toBeGreaterThan(200);
});

test('stricter actions, and a denial in any place, always pass', () => {
  const stricter = (value) =>
    typeof value === 'string'
      ? fc.constantFrom(...ACTIONS.slice(0, ACTIONS.indexOf(value) + 1))
      : fc.record(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, stricter(inner)])));
  const pair = permission.chain((before) => fc.tuple(fc.constant(before), stricter(before), fc.nat(4)));
  check(
    fc.property(pair, ([before, tightened, place]) => {
      const after = Object.fromEntries(Object.entries(tightened).toSpliced(place, 0, ['o*', 'deny']));
      expect(passes({ permission: before }, { permission: after })).toBe(true);
    }),
  );
});
