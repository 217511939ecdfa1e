import fc from 'fast-check';
import { type Entry, refusedEntries, soundEntries, soundEntryOf, unknownEntries } from './entries.js';
import { forEachModel } from './models/index.js';
import type { Model } from './models/model.js';
import { body } from './text.js';
import { type Style, style } from './yaml/style.js';

/** A file before it is written. A property changes one part of it, and knows that the rest is the same. */
export interface Draft {
  readonly model: Model;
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

/** Draws entries from each group equally often. A required key that was not drawn gets a sound entry. */
function draftOf(model: Model, ...groups: fc.Arbitrary<Entry>[][]): fc.Arbitrary<Draft> {
  const choices = groups.filter(({ length }) => length > 0).map((group) => fc.oneof(...group));
  const { fields, required = [] } = model;
  const musts = Object.entries(fields).flatMap(([key, kind]) =>
    required.includes(key) ? fc.tuple(soundEntryOf(fc.constant(key), kind), index) : [],
  );
  const drawn = fc.record({
    model: fc.constant(model),
    entries:
      choices.length === 0
        ? fc.constant([])
        : fc.uniqueArray(fc.oneof({ withCrossShrink: true }, ...choices), {
            selector: ({ key }) => key,
            maxLength: 7,
          }),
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
export function soundDraftOf(model: Model): fc.Arbitrary<Draft> {
  const owned = soundEntries(model);
  return draftOf(model, unknownEntries(model), owned, owned).map((draft) => {
    const entry = unforkedModel(draft);
    return entry
      ? withEntry(draft, { ...entry, key: 'context', written: ['context', 'fork'], gives: 'fork' }, 1)
      : draft;
  });
}

/** A file of sound structure, in which any number of fields are wrong. */
export function mixedDraftOf(model: Model): fc.Arbitrary<Draft> {
  const owned = soundEntries(model);
  return draftOf(model, unknownEntries(model), owned, owned, refusedEntries(model));
}

export const soundDraft: fc.Arbitrary<Draft> = forEachModel(soundDraftOf);
export const mixedDraft: fc.Arbitrary<Draft> = forEachModel(mixedDraftOf);

/** Puts `entry` at any index, in place of one that has the same key. */
export function withEntry(draft: Draft, entry: Entry, index: number): Draft {
  const others = without(draft, entry.key).entries;
  return { ...draft, entries: others.toSpliced(index % (others.length + 1), 0, entry) };
}

/** A skill's `model` that is sound in itself, but has no `context` beside it. */
export function unforkedModel(draft: Draft): Entry | undefined {
  if (!draft.model.modelNeedsFork || has(draft, 'context')) return undefined;
  return draft.entries.find(({ key, gives }) => key === 'model' && gives !== undefined);
}

export function without(draft: Draft, key: string): Draft {
  return { ...draft, entries: draft.entries.filter((entry) => entry.key !== key) };
}

function has({ entries }: Draft, key: string): boolean {
  return entries.some((entry) => entry.key === key);
}
