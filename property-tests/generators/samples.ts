import fc from 'fast-check';
import { type Draft, mixedDraftOf, soundDraftOf } from './drafts.js';
import { fieldFaults, WRONG_FIELD } from './field-faults.js';
import { headerlessOf, unterminatedOf } from './file-faults.js';
import { HEADER_FAULTS } from './header-faults.js';
import { forEachModel } from './models/index.js';
import type { Model } from './models/model.js';
import { type Sample, toSample } from './sample.js';

export function soundSampleOf(model: Model): fc.Arbitrary<Sample> {
  const withHeader = soundDraftOf(model).map(toSample);
  if (model.required) return withHeader;
  return fc.oneof({ arbitrary: withHeader, weight: 9 }, { arbitrary: headerlessOf(model), weight: 1 });
}

/** Every way in which a file of this profile gets one fault, by name. */
export function faultsOf(model: Model): Record<string, fc.Arbitrary<Sample>> {
  const drafts: [string, fc.Arbitrary<Draft>][] = [
    ...Object.entries(fieldFaults(model)),
    ...Object.entries(HEADER_FAULTS).map(([name, inject]): [string, fc.Arbitrary<Draft>] => [
      name,
      inject(model),
    ]),
  ];
  return {
    ...Object.fromEntries(drafts.map(([name, draft]) => [name, draft.map(toSample)])),
    'no closer': unterminatedOf(model),
    ...(model.required && { 'no header': headerlessOf(model) }),
  };
}

export function faultySampleOf(model: Model): fc.Arbitrary<Sample> {
  // One kind of fault holds most of a profile's rules, so it is drawn as often as the others together.
  const faults = Object.entries(faultsOf(model));
  return fc.oneof(
    ...faults.map(([name, arbitrary]) => ({ arbitrary, weight: name === WRONG_FIELD ? faults.length : 1 })),
  );
}

/** Sound, with several wrong fields, or with one fault of any kind. */
export function sampleOf(model: Model): fc.Arbitrary<Sample> {
  const mixed = mixedDraftOf(model).map(toSample);
  return fc.oneof({ withCrossShrink: true }, soundSampleOf(model), mixed, faultySampleOf(model));
}

export const textSample: fc.Arbitrary<Sample> = forEachModel(sampleOf);
