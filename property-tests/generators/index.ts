// The entry `frontmatter-decoder/arbitraries`.
import type { Arbitrary } from 'fast-check';
import type { Json } from '../../src/core/decoders/collections.js';
import { INTERNAL } from '../../src/core/decoders/core.js';
import { fieldsOf, isClosed, type Profile, restOf } from '../../src/core/decoders/profile.js';
import { decodeFields } from '../../src/core/decoders/struct.js';
import type { Fault } from '../../src/core/diagnostics/fault.js';
import { parseDocument } from '../../src/core/header/document.js';
import { decodeFrontmatter } from '../../src/decode.js';
import {
  isProfileName,
  type MetadataOf,
  PROFILE_NAMES,
  type ProfileChoice,
  resolveProfile,
} from '../../src/hosts/profiles.js';
import { deriveModel } from './models/derive.js';
import { MODELS } from './models/index.js';
import type { Model, ProfileOrStructure } from './models/model.js';
import type { Expected, Sample } from './sample.js';
import { faultySampleOf, soundSampleOf } from './samples.js';
import { search } from './search.js';

export type { Expected };

/** A file, and the result that decoding it must give, whatever `strict` is. */
export interface GeneratedFile<Ok extends boolean = boolean, M = object> {
  readonly content: string;
  readonly expected: Extract<Expected<M>, { ok: Ok }>;
}

type MetadataFor<P> = P extends ProfileChoice ? MetadataOf<P> : Record<string, Json>;

/** Files that `profile` must accept, in every style of YAML. Throws a `TypeError` that names a field that it cannot generate. */
export function soundFile<P extends ProfileOrStructure>(
  profile: P,
): Arbitrary<GeneratedFile<true, MetadataFor<P>>>;
export function soundFile(profile: ProfileOrStructure): Arbitrary<unknown> {
  return filesOf(profile, soundSampleOf);
}

/** Files that `profile` must refuse, each for one fault. Throws as `soundFile` does. */
export function faultyFile(profile: ProfileOrStructure): Arbitrary<GeneratedFile<false>>;
export function faultyFile(profile: ProfileOrStructure): Arbitrary<unknown> {
  return filesOf(profile, faultySampleOf);
}

function filesOf(
  choice: ProfileOrStructure,
  samplesOf: (model: Model) => Arbitrary<Sample>,
): Arbitrary<GeneratedFile> {
  if (choice === 'structure') return samplesOf(MODELS.structure).map(toFile);
  if (typeof choice === 'string' && !isProfileName(choice)) {
    throw new TypeError(
      `Unknown profile. Pass one from defineProfile, or one of: ${PROFILE_NAMES.join(', ')}, structure`,
    );
  }
  const profile = resolveProfile(choice);
  const written = Object.values(MODELS).find((model) => model.profile === choice);

  let objection: Pick<Fault, 'field' | 'expected'> | undefined;
  const files = search(
    samplesOf(written ?? deriveModel(profile)).map((sample) => {
      // A written model knows its profile's rules, so it is not excused from them.
      objection = (written ? undefined : findBrokenRule(profile, sample)) ?? findNearMiss(profile, sample);
      return objection ? undefined : toFile(sample);
    }),
  );
  if (files) return files;
  const name = objection?.field === undefined ? 'a header' : `the field "${objection.field}"`;
  throw new TypeError(`Cannot generate ${name}: no file that was tried had ${objection?.expected}`);
}

function toFile({ content, expected }: Sample): GeneratedFile {
  return { content, expected };
}

/** Fields are generated one by one, so a file may break a rule across several of them. */
function findBrokenRule(profile: Profile, { content }: Sample): Fault | undefined {
  const document = parseDocument(content, fieldsOf(profile));
  if (!document.ok) return undefined;
  const { root } = document.value;
  const outcome = decodeFields(fieldsOf(profile), root, isClosed(profile), restOf(profile));
  return profile[INTERNAL].checks.flatMap((check) => check(root, outcome))[0];
}

const NEAR_MISSES: readonly string[] = ['malformed-delimiter', 'misspelled-field', 'denies-nothing'];

/** Random text can look like a second header or a misspelled key, which `strict` decides whether to refuse. */
function findNearMiss(profile: Profile, { content }: Sample): Pick<Fault, 'field' | 'expected'> | undefined {
  const result = decodeFrontmatter({ source: '', content, profile, strict: true });
  return result.ok ? undefined : result.diagnostics.find(({ code }) => NEAR_MISSES.includes(code));
}
