import fc from 'fast-check';
import type { DiagnosticCode } from '../../src/core/diagnostics/diagnostic.js';
import type { Kind, Refused } from './kinds.js';
import type { Model } from './models/model.js';
import { key, nonFiniteNumber, value } from './values.js';
import type { Pair } from './yaml/node.js';
import { type Style, style } from './yaml/style.js';

export interface Fault {
  readonly code: DiagnosticCode;
  readonly field?: string | undefined;
}

/** One top-level pair, and what it should decode to. It has its own style, so moving it does not change its text. */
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

/** One generator for each field. */
export function soundEntries({ fields }: Model): fc.Arbitrary<Entry>[] {
  return Object.entries(fields).map(([key, kind]) => soundEntryOf(fc.constant(key), kind));
}

export function soundEntryOf(keys: fc.Arbitrary<string>, { accepted }: Kind): fc.Arbitrary<Entry> {
  return fc
    .tuple(keys, accepted, style)
    .map(([key, { node, gives }, style]) => ({ key, written: [key, node], style, gives, faults: [] }));
}

/** One generator for each field that has wrong values, and one for unknown keys if their values are checked. */
export function refusedEntries(model: Model): fc.Arbitrary<Entry>[] {
  const owned = Object.entries(model.fields).flatMap(([key, { refused }]) =>
    refused ? refusedEntryOf(fc.constant(key), refused, key) : [],
  );
  const refused = model.unknownKeys === 'refused' ? undefined : model.unknownKeys?.refused;
  return refused ? [...owned, refusedEntryOf(unknownKey(model), refused)] : owned;
}

/** `field` is the name that diagnostics give the key. An unknown key has none. */
export function refusedEntryOf(
  keys: fc.Arbitrary<string>,
  refused: fc.Arbitrary<Refused>,
  field?: string,
): fc.Arbitrary<Entry> {
  return fc.tuple(keys, refused, style).map(([key, { node, codes, path }, style]) => {
    const steps = [field, path].filter((step) => step !== undefined);
    const faults = codes.map((code) => ({ code, field: steps.length > 0 ? steps.join('.') : undefined }));
    return { key, written: [key, node], style, faults };
  });
}

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** A key that the profile does not own, in any spelling. */
export function unknownKey({ fields }: Model): fc.Arbitrary<string> {
  const owned = new Set(Object.keys(fields).map(letters));
  return key.filter((name) => !owned.has(letters(name)));
}

/** Any value under an unknown key, for a profile that does not look at it. */
export function ignoredEntry(model: Model): fc.Arbitrary<Entry> {
  const node = fc.oneof({ arbitrary: value, weight: 9 }, { arbitrary: nonFiniteNumber, weight: 1 });
  return soundEntryOf(unknownKey(model), { accepted: node.map((node) => ({ node, gives: undefined })) });
}

/** A generator of sound entries under unknown keys, or none if the profile refuses them. */
export function unknownEntries(model: Model): fc.Arbitrary<Entry>[] {
  const { unknownKeys } = model;
  if (unknownKeys === 'refused') return [];
  return [unknownKeys ? soundEntryOf(unknownKey(model), unknownKeys) : ignoredEntry(model)];
}
