import fc from 'fast-check';
import { type Draft, mixedDraftOf, soundDraftOf } from './drafts.js';
import { fieldFaults, WRONG_FIELD } from './field-faults.js';
import { headerlessOf, unterminatedOf } from './file-faults.js';
import { HEADER_FAULTS } from './header-faults.js';
import { forEachProfile, MODELS, type ModelledProfile } from './profiles.js';
import { type Sample, toSample } from './sample.js';

export function soundSampleOf(profile: ModelledProfile): fc.Arbitrary<Sample> {
  const withHeader = soundDraftOf(profile).map(toSample);
  if (MODELS[profile].required) return withHeader;
  return fc.oneof({ arbitrary: withHeader, weight: 9 }, { arbitrary: headerlessOf(profile), weight: 1 });
}

/** Every way in which a file of this profile gets one fault, by name. */
export function faultsOf(profile: ModelledProfile): Record<string, fc.Arbitrary<Sample>> {
  const drafts: [string, fc.Arbitrary<Draft>][] = [
    ...Object.entries(fieldFaults(profile)),
    ...Object.entries(HEADER_FAULTS).map(([name, inject]): [string, fc.Arbitrary<Draft>] => [
      name,
      inject(profile),
    ]),
  ];
  return {
    ...Object.fromEntries(drafts.map(([name, draft]) => [name, draft.map(toSample)])),
    'no closer': unterminatedOf(profile),
    ...(MODELS[profile].required && { 'no header': headerlessOf(profile) }),
  };
}

export function faultySampleOf(profile: ModelledProfile): fc.Arbitrary<Sample> {
  // One kind of fault holds most of a profile's rules, so it is drawn as often as the others together.
  const faults = Object.entries(faultsOf(profile));
  return fc.oneof(
    ...faults.map(([name, arbitrary]) => ({ arbitrary, weight: name === WRONG_FIELD ? faults.length : 1 })),
  );
}

/** Sound, with several wrong fields, or with one fault of any kind. */
export function sampleOf(profile: ModelledProfile): fc.Arbitrary<Sample> {
  const mixed = mixedDraftOf(profile).map(toSample);
  return fc.oneof({ withCrossShrink: true }, soundSampleOf(profile), mixed, faultySampleOf(profile));
}

export const textSample: fc.Arbitrary<Sample> = forEachProfile(sampleOf);
