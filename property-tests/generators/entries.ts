import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import type { Kind, Refused } from './kinds.js';
import { MODELS, type ModelledProfile, OWNED_KEYS } from './profiles.js';
import { key, nonFiniteNumber, value } from './values.js';
import { type Pair, toJson } from './yaml/node.js';
import { type Style, style } from './yaml/style.js';

export interface Fault {
  readonly code: DiagnosticCode;
  readonly field?: string | undefined;
}

/** One top-level pair, and what it should decode to. It has its own style, so it can move and stay the same. */
export interface Entry {
  readonly key: string;
  /** A string is whole lines, written as they stand. */
  readonly written: Pair | string;
  readonly style: Style;
  /** The value in the metadata, if there is one. */
  readonly gives?: unknown;
  /** One for each mark in what is written, in source order. */
  readonly faults: readonly Fault[];
}

export function soundEntry(profile: ModelledProfile): fc.Arbitrary<Entry> {
  return fc.oneof(...Object.entries(MODELS[profile].fields).map(([key, kind]) => soundEntryOf(key, kind)));
}

export function soundEntryOf(key: string, { accepted }: Kind): fc.Arbitrary<Entry> {
  return fc
    .tuple(accepted, style)
    .map(([{ node, gives }, style]) => ({ key, written: [key, node], style, gives, faults: [] }));
}

/** One for each key that has wrong values. */
export function refusedEntries(profile: ModelledProfile): fc.Arbitrary<Entry>[] {
  return Object.entries(MODELS[profile].fields).flatMap(([key, { refused }]) =>
    refused ? refusedEntryOf(key, refused) : [],
  );
}

export function refusedEntryOf(key: string, refused: fc.Arbitrary<Refused>): fc.Arbitrary<Entry> {
  return fc.tuple(refused, style).map(([{ node, codes }, style]) => ({
    key,
    written: [key, node],
    style,
    faults: codes.map((code) => ({ code, field: key })),
  }));
}

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
const OWNED_LETTERS = new Set(OWNED_KEYS.map(letters));

/** No profile owns it, and it is no misspelling of a key that one does. */
export const unownedKey = key.filter((name) => !OWNED_LETTERS.has(letters(name)));

export const unownedEntry: fc.Arbitrary<Entry> = fc
  .tuple(
    unownedKey,
    fc.oneof({ arbitrary: value, weight: 9 }, { arbitrary: nonFiniteNumber, weight: 1 }),
    style,
  )
  .map(([key, node, style]) => ({ key, written: [key, node], style, faults: [] }));

const keptEntry: fc.Arbitrary<Entry> = fc
  .tuple(unownedKey, value, style)
  .map(([key, node, style]) => ({ key, written: [key, node], style, gives: toJson(node), faults: [] }));

/** A sound entry under a key that the profile does not list or, if it takes none, under one that it does. */
export function otherEntry(profile: ModelledProfile): fc.Arbitrary<Entry> {
  const { otherKeys } = MODELS[profile];
  return otherKeys === 'refused' ? soundEntry(profile) : otherKeys === 'kept' ? keptEntry : unownedEntry;
}
