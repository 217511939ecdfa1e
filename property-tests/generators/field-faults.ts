// Each generator puts exactly one fault of a field into a sound draft.
import fc from 'fast-check';
import { type Draft, index, soundDraftOf, withEntry, without } from './drafts.js';
import { refusedEntries, unknownKey } from './entries.js';
import { injected } from './inject.js';
import type { Model } from './models/model.js';
import { text } from './text.js';
import { style } from './yaml/style.js';

export const WRONG_FIELD = 'a field of the wrong type or value';

/** The faults of fields that a file of this profile can have, by name. */
export function fieldFaults(model: Model): Record<string, fc.Arbitrary<Draft>> {
  const { required, unknownKeys, modelNeedsFork } = model;
  const wrong = refusedEntries(model);
  return {
    ...(wrong.length > 0 && { [WRONG_FIELD]: injected(model, fc.oneof(...wrong)) }),
    ...(required && { 'a missing field': missingField(model, required) }),
    ...(unknownKeys === 'refused' && { 'an unknown field': unknownField(model) }),
    ...(modelNeedsFork && { 'a model without a fork': modelWithoutFork(model) }),
  };
}

function missingField(model: Model, required: readonly string[]): fc.Arbitrary<Draft> {
  return fc.tuple(soundDraftOf(model), fc.constantFrom(...required)).map((parts) => without(...parts));
}

function unknownField(model: Model): fc.Arbitrary<Draft> {
  return injected(
    model,
    fc.tuple(unknownKey(model), style).map(([key, style]) => ({
      key,
      written: [{ faulty: key }, 'a'],
      style,
      faults: [{ code: 'unknown-field' }],
    })),
  );
}

function modelWithoutFork(model: Model): fc.Arbitrary<Draft> {
  return fc
    .tuple(soundDraftOf(model), text, style, index)
    .map(([draft, gives, style, at]) =>
      withEntry(
        without(draft, 'context'),
        { key: 'model', written: ['model', gives], gives, style, faults: [] },
        at,
      ),
    );
}
