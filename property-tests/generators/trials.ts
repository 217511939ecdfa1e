// What `conformance fuzz` sends. It is built as a file of its own, with fast-check inside.
import fc from 'fast-check';
import { mutantOf, noiseOf } from './mutations.js';
import { parserTrap } from './parser-traps.js';
import type { ModelledProfile } from './profiles.js';
import { type Input, type Sample, toSample } from './sample.js';
import { sampleOf } from './samples.js';

const BATCH = 200;

/** Files without end. A seed always gives the same ones. */
export function* trials(profiles: readonly ModelledProfile[], firstSeed: number): Generator<Sample | Input> {
  const trial = fc.oneof(...profiles.map(trialOf));
  for (let seed = firstSeed; ; seed = nextSeed(seed)) yield* fc.sample(trial, { seed, numRuns: BATCH });
}

function trialOf(profile: ModelledProfile): fc.Arbitrary<Sample | Input> {
  // Without its expected result, whose code another parser need not give.
  const trap = parserTrap(profile).map((draft) => ({ profile, content: toSample(draft).content }));
  return fc.oneof(
    { arbitrary: sampleOf(profile), weight: 12 },
    { arbitrary: mutantOf(profile), weight: 8 },
    { arbitrary: noiseOf(profile), weight: 4 },
    { arbitrary: trap, weight: 1 },
  );
}

/** A full-period step over 32 bits. Counting up would make the run of seed 2 repeat that of seed 1. */
function nextSeed(seed: number): number {
  return (Math.imul(seed, 1_664_525) + 1_013_904_223) | 0;
}
