import { describe, expect, test } from 'vitest';
import { trials } from '../../property-tests/generators/trials.js';
import { loadCases } from '../../src/conformance/cases.js';
import { differenceOf } from '../../src/conformance/fuzz.js';
import { reference } from '../../src/conformance/reference.js';
import { runCases } from '../../src/conformance/run.js';
import { SUITES } from '../../src/hosts/suites.js';
import { PLANTED_FAULTS } from './planted-faults.js';

const cases = loadCases('robota');

// A count, so that no test is timed. It is a few seconds' worth of `conformance fuzz --seed 1`.
const stream = trials(SUITES.robota, 1);
const files = Array.from({ length: 5000 }, () => stream.next().value);

const answerOf = (decode, input) => ({ kind: 'reply', reply: JSON.parse(JSON.stringify(decode(input))) });
const failuresOf = (decode) => runCases(cases, async (input) => answerOf(decode, input), 3);
const firstDifference = (decode) => files.find((trial) => differenceOf(trial, answerOf(decode, trial), 3));

test('with no fault planted, nothing is found', async () => {
  expect(await failuresOf(reference)).toEqual([]);
  expect(firstDifference(reference)).toBeUndefined();
});

describe.each(Object.entries(PLANTED_FAULTS))('a decoder that %s', (_, plant) => {
  test('fails a case', async () => {
    expect(await failuresOf(plant(reference))).not.toEqual([]);
  });

  test('is caught by the fuzzer', () => {
    expect(firstDifference(plant(reference))).toBeDefined();
  });
});
