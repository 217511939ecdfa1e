import fc from 'fast-check';
import { type Entry, refusedEntry, soundEntry, unownedEntry } from './entries.js';
import { forEachProfile, type ModelledProfile } from './profiles.js';
import { body } from './text.js';
import { type Style, style } from './yaml/style.js';

/** A file before it is written. A property changes one part of it, and knows that the rest is the same. */
export interface Draft {
  readonly profile: ModelledProfile;
  readonly entries: readonly Entry[];
  /** The style of the root map, and of the lines around it. */
  readonly style: Style;
  readonly bom: boolean;
  /** The lines down to the closer take these in turn. */
  readonly lineEndings: readonly string[];
  readonly body: string;
}

export function draftOf(profile: ModelledProfile, entry: fc.Arbitrary<Entry>): fc.Arbitrary<Draft> {
  return fc.record({
    profile: fc.constant(profile),
    entries: fc.uniqueArray(entry, { selector: ({ key }) => key, maxLength: 7 }),
    style,
    bom: fc.constantFrom(false, false, true),
    lineEndings: fc.constantFrom(['\n'], ['\r\n'], ['\n', '\r\n', '\r\n']),
    body,
  });
}

export function soundDraftOf(profile: ModelledProfile): fc.Arbitrary<Draft> {
  const owned = soundEntry(profile);
  return draftOf(profile, fc.oneof({ withCrossShrink: true }, unownedEntry, owned, owned)).map((draft) => {
    const model = unforkedModel(draft);
    return model
      ? withEntry(draft, { ...model, key: 'context', written: ['context', 'fork'], gives: 'fork' }, 1)
      : draft;
  });
}

/** A file that must be accepted. */
export const soundDraft: fc.Arbitrary<Draft> = forEachProfile(soundDraftOf);

/** A file of sound structure, in which any number of fields are wrong. */
export const mixedDraft: fc.Arbitrary<Draft> = forEachProfile((profile) =>
  draftOf(profile, fc.oneof(unownedEntry, soundEntry(profile), soundEntry(profile), refusedEntry(profile))),
);

/** Puts `entry` at any index, in place of one that has the same key. */
export function withEntry(draft: Draft, entry: Entry, index: number): Draft {
  const others = draft.entries.filter(({ key }) => key !== entry.key);
  return { ...draft, entries: others.toSpliced(index % (others.length + 1), 0, entry) };
}

/** A skill's `model` that is sound in itself, but has no `context` beside it. */
export function unforkedModel({ profile, entries }: Draft): Entry | undefined {
  if (profile === 'agent' || entries.some(({ key }) => key === 'context')) return undefined;
  return entries.find(({ key, gives }) => key === 'model' && gives !== undefined);
}
