import {
  defineProfile as defineOnProfile,
  type Inherited,
  type MetadataOfDefinition,
  type Profile,
  type ProfileDefinition,
  type WrittenFieldsOf,
} from './core/decoders/profile.js';
import type { Fields, Flatten, WrittenStruct } from './core/decoders/struct.js';
import { type MetadataOf, type ProfileChoice, resolveProfile } from './hosts/profiles.js';

/** Describes a kind of file: its keys, and what each accepts. */
export function defineProfile<
  F extends Fields = Record<never, never>,
  Base extends ProfileChoice = Profile,
  Rest = never,
  Closed extends boolean = false,
>(
  definition: Omit<ProfileDefinition<F, MetadataOf<Base>, Rest, Closed>, 'extends'> & {
    /** A profile, or the name of a built-in one, to start from. A key in `fields` replaces the base's. */
    readonly extends?: Base | undefined;
  },
): Profile<
  MetadataOfDefinition<F, MetadataOf<Base>, Rest, Closed>,
  Flatten<Inherited<WrittenFieldsOf<Base>, F> & WrittenStruct<F>>
>;
export function defineProfile(
  definition: Omit<ProfileDefinition<Fields, object>, 'extends'> & {
    readonly extends?: ProfileChoice | undefined;
  },
): Profile<unknown> {
  // The core does not know the built-in profiles, so a name is resolved here.
  const base = definition.extends === undefined ? undefined : resolveProfile(definition.extends);
  return defineOnProfile({ ...definition, extends: base });
}
