// OpenCode's files as it merges them, against an evaluator that shares no code with the gate.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFiles } from '../../src/index.js';
import { check } from '../settings.js';

const action = fc.constantFrom('deny', 'deny', 'ask', 'allow');
const someOf = (keys, value) =>
  fc
    .uniqueArray(fc.tuple(fc.constantFrom(...keys), value), { selector: ([key]) => key, maxLength: 2 })
    .map(Object.fromEntries);
const rules = fc.record(
  {
    tools: someOf(['bash', 'write'], fc.boolean()),
    permission: someOf(['*', 'bash', 'edit'], fc.oneof(action, someOf(['*', 'rm *'], action))),
  },
  { requiredKeys: [], noNullPrototype: true },
);
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const config = optional(
  fc.tuple(rules, optional(rules)).map(([own, a]) => ({ ...own, ...(a && { agent: { a } }) })),
);
const SLOTS = {
  'opencode.json': config,
  '.opencode/opencode.jsonc': config,
  '.opencode/agents/a.md': optional(rules),
};

const isMap = (value) => typeof value === 'object';
const merge = (first = {}, second = {}) => {
  const merged = { ...first };
  for (const [key, value] of Object.entries(second))
    merged[key] = isMap(merged[key]) && isMap(value) ? merge(merged[key], value) : value;
  return merged;
};
const withSwitches = ({ tools = {}, permission } = {}) => ({
  ...Object.fromEntries(
    Object.entries(tools).map(([tool, isOn]) => [tool.replace('write', 'edit'), isOn ? 'allow' : 'deny']),
  ),
  ...permission,
});

/** How freely each of some calls is answered, for the main agent and for `a`. An agent that is not there makes none. */
function freedoms(project) {
  const [first, second, header] = Object.keys(SLOTS).map((path) => project[path]);
  const layers = [first?.agent?.a, second?.agent?.a, header].filter(Boolean);
  const shared = withSwitches(merge(first, second));
  const answers = (...maps) =>
    ['bash', 'edit', 'read'].flatMap((tool) =>
      ['rm x', 'ls'].map((input) => {
        let answer = 'allow';
        for (const [name, value] of maps.flatMap(Object.entries))
          for (const [pattern, each] of Object.entries(isMap(value) ? value : { '*': value }))
            if (['*', tool].includes(name) && (pattern === '*' || input.startsWith('rm'))) answer = each;
        return ['deny', 'ask', 'allow'].indexOf(answer);
      }),
    );
  return [
    ...answers(shared),
    ...(layers.length > 0 ? answers(shared, layers.map(withSwitches).reduce(merge)) : []),
  ];
}

function saved(project) {
  const textOf = (path, values) =>
    path.endsWith('.md') ? `---\n${JSON.stringify(values)}\n---\nSort.\n` : JSON.stringify(values);
  return Object.fromEntries(
    Object.entries(project).flatMap(([path, values]) => (values ? [[path, textOf(path, values)]] : [])),
  );
}

test('no change to these files that frees a call passes the gate', () => {
  const seen = { widened: 0, passed: 0 };
  check(
    fc.property(
      fc.record(SLOTS),
      fc.record(SLOTS),
      fc.subarray(Object.keys(SLOTS), { minLength: 1, maxLength: 2 }),
      (before, other, changed) => {
        const after = { ...before, ...Object.fromEntries(changed.map((path) => [path, other[path]])) };
        const old = freedoms(before);
        const widens = freedoms(after).some((freedom, index) => freedom > old[index]);
        const passes = compareFiles(saved(before), saved(after), { preset: 'opencode' }).verdict === 'pass';
        seen.widened += Number(widens);
        seen.passed += Number(passes);
        expect(widens && passes).toBe(false);
      },
    ),
  );
  expect(Math.min(seen.widened, seen.passed)).toBeGreaterThan(10);
});
