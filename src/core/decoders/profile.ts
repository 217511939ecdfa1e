import type { Fault, Result } from '../diagnostics/fault.js';
import { findPair, type MapNode } from '../header/tree.js';
import { objectionOf } from './callback.js';
import { INTERNAL } from './core.js';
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

/** The keys that one kind of file owns, and what each accepts. `M` is the metadata that it gives. */
export interface Profile<M = object> {
  readonly name: string;
  readonly [INTERNAL]: {
    readonly base: Profile<unknown> | undefined;
    readonly fields: FieldTable;
    readonly checks: readonly HeaderCheck[];
    /** A key that the profile does not own is refused. */
    readonly closed: boolean;
    readonly read: (root: MapNode) => FieldOutcome;
    readonly run: (root: MapNode) => Result<M>;
  };
}

/** Judges the header as a whole, once its fields have been read. */
export type HeaderCheck = (root: MapNode, outcome: FieldOutcome) => readonly Fault[];

/** A condition across fields. It stays quiet if `field`, or a key in `reads`, has failed already. */
export interface Rule<M> {
  /** The key at which a breach is reported, as `invalid-value`. */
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

type Extended<Base, F extends Fields> = Flatten<Omit<Base, keyof F> & StructOf<F>>;

export interface ProfileDefinition<F extends Fields, Base> {
  readonly name: string;
  /** A profile whose fields and rules this one starts from. A key in `fields` replaces the base's. */
  readonly extends?: Profile<Base>;
  readonly fields: F;
  /** Refuse a key that the profile does not own. By default, as the base does. */
  readonly closed?: boolean;
  readonly rules?: readonly Rule<NoInfer<Extended<Base, F>>>[];
}

export function defineProfile<F extends Fields, Base = object>(
  definition: ProfileDefinition<F, Base>,
): Profile<Extended<Base, F>> {
  const rules = (definition.rules ?? []) as Rule<Record<string, unknown>>[];
  return buildProfile(definition, rules.map(toCheck));
}

export function buildProfile<M>(
  definition: Omit<ProfileDefinition<Fields, unknown>, 'rules'>,
  ownChecks: readonly HeaderCheck[],
): Profile<M> {
  const base = definition.extends?.[INTERNAL];
  if (definition.extends !== undefined && !base)
    throw new TypeError('extends must be a profile, not its name');
  const fields = toFieldTable(definition.fields, base?.fields);
  const closed = definition.closed ?? base?.closed ?? false;
  const checks = [...(base?.checks ?? []), ...ownChecks];

  const read = (root: MapNode): FieldOutcome => {
    const outcome = decodeFields(fields, root, closed);
    for (const check of checks) outcome.faults.push(...check(root, outcome));
    return outcome;
  };
  const run = (root: MapNode): Result<M> => complete(read(root));
  return {
    name: definition.name,
    [INTERNAL]: { base: definition.extends, fields, checks, closed, read, run },
  };
}

/** The profile, then the one that it extends, and so on. */
export function lineageOf(profile: Profile<unknown>): Profile<unknown>[] {
  const { base } = profile[INTERNAL];
  return base ? [profile, ...lineageOf(base)] : [profile];
}

export function isClosed(profile: Profile<unknown>): boolean {
  return profile[INTERNAL].closed;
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
