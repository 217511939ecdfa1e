// The entry `frontmatter-decoder/arbitraries`.
import type { Arbitrary } from 'fast-check';
import { decodeFrontmatter } from '../../src/decode.js';
import { MODELS, type ModelledProfile } from './profiles.js';
import type { Expected, Sample } from './sample.js';
import { faultySampleOf, soundSampleOf } from './samples.js';

/** A file, and the result that the specification gives it. */
export interface GeneratedFile<Ok extends boolean = boolean> {
  readonly content: string;
  readonly expected: Extract<Expected, { ok: Ok }>;
}

/** Files that `profile` must accept, in every style of YAML. */
export function soundFile(profile: ModelledProfile): Arbitrary<GeneratedFile<true>> {
  return soundSampleOf(known(profile))
    .filter(hasNoNearMiss)
    .map(toFile<true>);
}

/** Files that `profile` must refuse, each for one fault. */
export function faultyFile(profile: ModelledProfile): Arbitrary<GeneratedFile<false>> {
  return faultySampleOf(known(profile))
    .filter(hasNoNearMiss)
    .map(toFile<false>);
}

const NEAR_MISSES: readonly string[] = ['malformed-delimiter', 'misspelled-field', 'denies-nothing'];

/** A file without a near miss has the same result whatever `strict` is. */
function hasNoNearMiss({ profile, content }: Sample): boolean {
  if (profile === 'structure') return true;
  const result = decodeFrontmatter({ source: '', content, profile, strict: true });
  return result.ok || !result.diagnostics.some(({ code }) => NEAR_MISSES.includes(code));
}

function toFile<Ok extends boolean>({ content, expected }: Sample): GeneratedFile<Ok> {
  return { content, expected } as GeneratedFile<Ok>;
}

function known(profile: ModelledProfile): ModelledProfile {
  if (typeof profile === 'string' && Object.hasOwn(MODELS, profile)) return profile;
  throw new TypeError(`Unknown profile. Pass one of these names: ${Object.keys(MODELS).join(', ')}`);
}
