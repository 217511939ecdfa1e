// Each generator puts exactly one fault of a field into a sound draft.
import fc from 'fast-check';
import { type Draft, index, soundDraftOf, withEntry, without } from './drafts.js';
import { refusedEntries, unownedKey } from './entries.js';
import { injected } from './inject.js';
import { MODELS, type ModelledProfile } from './profiles.js';
import { text } from './text.js';
import { style } from './yaml/style.js';

export const WRONG_FIELD = 'a field of the wrong type or value';

/** Those that a file of this profile can have. */
export function fieldFaults(profile: ModelledProfile): Record<string, fc.Arbitrary<Draft>> {
  const { required, otherKeys, modelNeedsFork } = MODELS[profile];
  const wrong = refusedEntries(profile);
  return {
    ...(wrong.length > 0 && { [WRONG_FIELD]: injected(profile, fc.oneof(...wrong)) }),
    ...(required && { 'a missing field': missingField(profile, required) }),
    ...(otherKeys === 'refused' && { 'an unknown field': unknownField(profile) }),
    ...(modelNeedsFork && { 'a model without a fork': modelWithoutFork(profile) }),
  };
}

function missingField(profile: ModelledProfile, required: readonly string[]): fc.Arbitrary<Draft> {
  return fc.tuple(soundDraftOf(profile), fc.constantFrom(...required)).map((parts) => without(...parts));
}

function unknownField(profile: ModelledProfile): fc.Arbitrary<Draft> {
  return injected(
    profile,
    fc.tuple(unownedKey, style).map(([key, style]) => ({
      key,
      written: [{ faulty: key }, 'a'],
      style,
      faults: [{ code: 'unknown-field' }],
    })),
  );
}

function modelWithoutFork(profile: ModelledProfile): fc.Arbitrary<Draft> {
  return fc
    .tuple(soundDraftOf(profile), text, style, index)
    .map(([draft, gives, style, at]) =>
      withEntry(
        without(draft, 'context'),
        { key: 'model', written: ['model', gives], gives, style, faults: [] },
        at,
      ),
    );
}
