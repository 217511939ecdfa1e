import type { Fault, Result } from '../diagnostics/fault.js';
import { findPair, type MapNode } from '../header/tree.js';
import type { Strictness } from '../near-miss/strictness.js';
import { asStandardSchema, type StandardProps } from './as-standard.js';
import { objectionOf } from './callback.js';
import { type Decoder, INTERNAL } from './core.js';
import {
  complete,
  decodeFields,
  type FieldOutcome,
  type Fields,
  type FieldTable,
  type Flatten,
  type StructOf,
  toFieldTable,
} from './struct.js';

/** The keys of one kind of file, and what each accepts. `M` is the metadata that it gives, and `W` what stands in the file for your own keys. */
export interface Profile<M = object, W = unknown> {
  readonly name: string;
  /** Standard Schema 1, for a header that is plain data already. */
  readonly '~standard': StandardProps<M>;
  readonly [INTERNAL]: {
    readonly base: Profile<unknown> | undefined;
    readonly fields: FieldTable;
    readonly checks: readonly HeaderCheck[];
    /** A key that is not in the profile is refused. */
    readonly closed: boolean;
    /** Decodes each key that is not in `fields`. A closed profile has none. */
    readonly rest: Decoder<unknown> | undefined;
    readonly read: (root: MapNode) => FieldOutcome;
    readonly run: (root: MapNode) => Result<M>;
    /** Which near misses it refuses, unless the caller chooses. */
    readonly strictness: Strictness;
    /** Only carries the type, and is never set. */
    readonly written?: W;
  };
}

export type WrittenFieldsOf<P> = P extends Profile<unknown, infer W> ? W : unknown;

/** Judges the header as a whole, once its fields have been read. */
export type HeaderCheck = (root: MapNode, outcome: FieldOutcome) => readonly Fault[];

/** A condition across fields. It is skipped if `field`, or a key in `reads`, has failed already. */
export interface Rule<M> {
  /** The key at which a broken rule is reported. */
  readonly field: keyof M & string;
  /** The other keys that `holds` looks at. */
  readonly reads?: readonly (keyof M & string)[];
  holds(metadata: Partial<M>): boolean;
  /** For a key that is required only beside others. */
  readonly code?: 'missing-field';
  /** Completes the sentence "expected …". */
  readonly expected: string;
  readonly hint?: string;
}

/** The fields of `Base` that `F` does not replace. `Omit` would lose them all if the base has a `rest`. */
export type Inherited<Base, F> = {
  [K in keyof Base as string extends K ? never : Exclude<K, keyof F>]: Base[K];
};

type InheritedRest<Base, Closed> = [Closed] extends [true]
  ? never
  : Base[string extends keyof Base ? string & keyof Base : never];

type WithRest<Known, Rest> = [Rest] extends [never]
  ? Known
  : Known & Record<string, Exclude<Rest, undefined>>;

export type MetadataOfDefinition<F extends Fields, Base, Rest, Closed> = WithRest<
  Flatten<Inherited<Base, F> & StructOf<F>>,
  [Rest] extends [never] ? InheritedRest<Base, Closed> : Rest
>;

export interface ProfileDefinition<F extends Fields, Base, Rest = unknown, Closed = boolean> {
  readonly name: string;
  /** A profile whose fields and rules this one starts from. A key in `fields` replaces the base's. */
  readonly extends?: Profile<Base> | undefined;
  readonly fields?: F;
  /** Refuse each key that is not in `fields`. If neither this nor `rest` is given, the base decides. */
  readonly closed?: Closed;
  /** Decode each key that is not in `fields` with this, and keep it. `D.json` keeps the whole header. */
  readonly rest?: Decoder<Rest> | undefined;
  readonly rules?: readonly Rule<NoInfer<MetadataOfDefinition<F, Base, Rest, Closed>>>[];
}

export function defineProfile<F extends Fields, Base = object, Rest = never, Closed extends boolean = false>(
  definition: ProfileDefinition<F, Base, Rest, Closed>,
): Profile<MetadataOfDefinition<F, Base, Rest, Closed>> {
  const rules = (definition.rules ?? []) as Rule<Record<string, unknown>>[];
  return buildProfile(definition, rules.map(toCheck));
}

export function buildProfile<M>(
  definition: Omit<ProfileDefinition<Fields, unknown>, 'rules'>,
  ownChecks: readonly HeaderCheck[],
): Profile<M> {
  const ownRest = definition.rest;
  if (ownRest !== undefined && !ownRest[INTERNAL]) throw new TypeError('rest is not a decoder from D');
  if (ownRest && definition.closed)
    throw new TypeError('A closed profile has no other keys for rest to decode');

  const base = definition.extends?.[INTERNAL];
  const fields = toFieldTable(definition.fields ?? {}, base?.fields);
  const closed = definition.closed ?? (!ownRest && base?.closed === true);
  const rest = closed ? undefined : (ownRest ?? base?.rest);
  const checks = [...(base?.checks ?? []), ...ownChecks];

  const read = (root: MapNode): FieldOutcome => {
    const outcome = decodeFields(fields, root, closed, rest);
    for (const check of checks) outcome.faults.push(...check(root, outcome));
    return outcome;
  };
  const run = (root: MapNode): Result<M> => complete(read(root));
  const strictness = 'lost-restrictions';
  return profileOf(definition.name, {
    base: definition.extends,
    fields,
    checks,
    closed,
    rest,
    read,
    run,
    strictness,
  });
}

/** For a profile whose specification fixes what it accepts, so that by default it refuses no near miss. */
export function asSpecified<M>(profile: Profile<M>): Profile<M> {
  return profileOf(profile.name, { ...profile[INTERNAL], strictness: 'none' });
}

function profileOf<M>(name: string, internals: Profile<M>[typeof INTERNAL]): Profile<M> {
  const profile = { name, '~standard': asStandardSchema(internals), [INTERNAL]: internals };
  // A log or a JSON text shows only the name.
  return Object.defineProperty(profile, '~standard', { enumerable: false });
}

export function isProfile(value: unknown): value is Profile {
  return Object(value)[INTERNAL]?.fields !== undefined;
}

/** The profile, then the one that it extends, and so on. */
export function lineageOf(profile: Profile<unknown>): Profile<unknown>[] {
  const { base } = profile[INTERNAL];
  return base ? [profile, ...lineageOf(base)] : [profile];
}

export function isClosed(profile: Profile<unknown>): boolean {
  return profile[INTERNAL].closed;
}

export function restOf(profile: Profile<unknown>): Decoder<unknown> | undefined {
  return profile[INTERNAL].rest;
}

export function fieldsOf(profile: Profile<unknown>): FieldTable {
  return profile[INTERNAL].fields;
}

function toCheck(rule: Rule<Record<string, unknown>>): HeaderCheck {
  const { field, reads, expected, hint } = rule;
  return (root, { values, failedKeys }) => {
    if (failedKeys.some((key) => key === field || reads?.includes(key))) return [];
    const objection = objectionOf(() => rule.holds(values));
    if (!objection) return [];
    const at = findPair(root, field)?.value ?? root;
    return [{ code: rule.code ?? 'invalid-value', at, field, expected, hint: objection.hint ?? hint }];
  };
}
