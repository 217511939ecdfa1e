// What `conformance fuzz` sends. It is built as a file of its own, with fast-check inside.
import fc from 'fast-check';
import type { Trial } from '../../src/conformance/difference.js';
import type { SuiteProfile } from '../../src/hosts/suites.js';
import { MODELS } from './models/index.js';
import { mutantOf, noiseOf } from './mutations.js';
import { parserTrap } from './parser-traps.js';
import { toSample } from './sample.js';
import { sampleOf } from './samples.js';

const BATCH = 200;

/** An endless stream of files. A seed always gives the same ones. */
export function* trials(profiles: readonly SuiteProfile[], firstSeed: number): Generator<Trial> {
  const trial = fc.oneof(...profiles.map(trialOf));
  for (let seed = firstSeed; ; seed = nextSeed(seed)) yield* fc.sample(trial, { seed, numRuns: BATCH });
}

function trialOf(profile: SuiteProfile): fc.Arbitrary<Trial> {
  const model = MODELS[profile];
  // A trap is sent without its expected result, since another parser may give another code.
  const trap = parserTrap(model).map((draft) => ({ profile, content: toSample(draft).content }));
  return fc
    .oneof(
      { arbitrary: sampleOf(model), weight: 12 },
      { arbitrary: mutantOf(model), weight: 8 },
      { arbitrary: noiseOf(model), weight: 4 },
      { arbitrary: trap, weight: 1 },
    )
    .map((file) => ({ ...file, profile }));
}

/** A full-period step over 32 bits. Counting up would make the run of seed 2 repeat that of seed 1. */
function nextSeed(seed: number): number {
  return (Math.imul(seed, 1_664_525) + 1_013_904_223) | 0;
}
