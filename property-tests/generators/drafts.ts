import fc from 'fast-check';
import { type Entry, otherEntry, refusedEntries, soundEntry, soundEntryOf } from './entries.js';
import { forEachProfile, MODELS, type ModelledProfile } from './profiles.js';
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

/** Where an entry goes. */
export const index = fc.nat(7);

/** A key that the profile requires gets a sound entry, unless `entry` gives it one. */
function draftOf(profile: ModelledProfile, entry: fc.Arbitrary<Entry>): fc.Arbitrary<Draft> {
  const { fields, required = [] } = MODELS[profile];
  const musts = Object.entries(fields).flatMap(([key, kind]) =>
    required.includes(key) ? fc.tuple(soundEntryOf(key, kind), index) : [],
  );
  const drawn = fc.record({
    profile: fc.constant(profile),
    entries: fc.uniqueArray(entry, { selector: ({ key }) => key, maxLength: 7 }),
    style,
    bom: fc.constantFrom(false, false, true),
    lineEndings: fc.constantFrom(['\n'], ['\r\n'], ['\n', '\r\n', '\r\n']),
    body,
  });
  return fc
    .tuple(drawn, fc.tuple(...musts))
    .map(([start, entries]) =>
      entries.reduce<Draft>(
        (draft, [must, at]) => (has(draft, must.key) ? draft : withEntry(draft, must, at)),
        start,
      ),
    );
}

/** A file that must be accepted. */
export function soundDraftOf(profile: ModelledProfile): fc.Arbitrary<Draft> {
  const owned = soundEntry(profile);
  return draftOf(profile, fc.oneof({ withCrossShrink: true }, otherEntry(profile), owned, owned)).map(
    (draft) => {
      const model = unforkedModel(draft);
      return model
        ? withEntry(draft, { ...model, key: 'context', written: ['context', 'fork'], gives: 'fork' }, 1)
        : draft;
    },
  );
}

/** A file of sound structure, in which any number of fields are wrong. */
export function mixedDraftOf(profile: ModelledProfile): fc.Arbitrary<Draft> {
  const [owned, wrong] = [soundEntry(profile), refusedEntries(profile)];
  return draftOf(
    profile,
    fc.oneof(otherEntry(profile), owned, owned, wrong.length > 0 ? fc.oneof(...wrong) : owned),
  );
}

export const soundDraft: fc.Arbitrary<Draft> = forEachProfile(soundDraftOf);
export const mixedDraft: fc.Arbitrary<Draft> = forEachProfile(mixedDraftOf);

/** Puts `entry` at any index, in place of one that has the same key. */
export function withEntry(draft: Draft, entry: Entry, index: number): Draft {
  const others = without(draft, entry.key).entries;
  return { ...draft, entries: others.toSpliced(index % (others.length + 1), 0, entry) };
}

/** A skill's `model` that is sound in itself, but has no `context` beside it. */
export function unforkedModel(draft: Draft): Entry | undefined {
  if (!MODELS[draft.profile].modelNeedsFork || has(draft, 'context')) return undefined;
  return draft.entries.find(({ key, gives }) => key === 'model' && gives !== undefined);
}

export function without(draft: Draft, key: string): Draft {
  return { ...draft, entries: draft.entries.filter((entry) => entry.key !== key) };
}

function has({ entries }: Draft, key: string): boolean {
  return entries.some((entry) => entry.key === key);
}
