import { describe, expect, test } from 'vitest';
import { trials } from '../../../property-tests/generators/trials.js';
import { loadCases } from '../../../src/conformance/cases.js';
import { differenceOf } from '../../../src/conformance/difference.js';
import { reference } from '../../../src/conformance/reference.js';
import { runCases } from '../../../src/conformance/run.js';
import { SUITES } from '../../../src/hosts/suites.js';
import { inMemory } from './cli.js';
import { cutsAtDashes, missesLastCloser, PLANTED_FAULTS, splitsInParentheses } from './planted-faults.js';

const cases = loadCases('robota');

// A count, so that no test is timed. It is a few seconds' worth of `conformance fuzz --seed 1`.
const stream = trials(SUITES.robota, 1);
const files = Array.from({ length: 5000 }, () => stream.next().value);

// Every planted fault wraps the reference and sees the same files, so each file is decoded once.
const outcomes = new Map();
function remembered(input) {
  const key = `${input.profile} ${input.content}`;
  if (!outcomes.has(key)) outcomes.set(key, reference(input));
  return outcomes.get(key);
}

async function firstDifference(ask) {
  for (const trial of files) if (differenceOf(trial, await ask(trial), 3)) return trial;
}

test('with no fault planted, nothing is found', async () => {
  expect(await runCases(cases, inMemory(remembered), 3)).toEqual([]);
  expect(await firstDifference(inMemory(remembered))).toBeUndefined();
});

describe.each(Object.entries(PLANTED_FAULTS))('a decoder that %s', (_, plant) => {
  test('fails a case', async () => {
    expect(await runCases(cases, inMemory(plant(remembered)), 3)).not.toEqual([]);
  });

  test('is caught by the fuzzer', async () => {
    expect(await firstDifference(inMemory(plant(remembered)))).toBeDefined();
  });
});

test.each(Object.keys(SUITES))(
  'a reader that cuts at dashes fails every case on them in %s',
  async (suite) => {
    const onDashes = loadCases(suite).filter(({ id }) => id.startsWith('dashes/'));
    expect(onDashes).not.toEqual([]);
    expect(await runCases(onDashes, inMemory(cutsAtDashes(reference)), 1)).toHaveLength(onDashes.length);
  },
);

test.each(Object.keys(SUITES))(
  'the cases of %s catch a missed last line and a split in parentheses',
  async (suite) => {
    for (const plant of suite === 'structure'
      ? [missesLastCloser]
      : [missesLastCloser, splitsInParentheses]) {
      expect(await runCases(loadCases(suite), inMemory(plant(reference)), 1)).not.toEqual([]);
    }
  },
);
