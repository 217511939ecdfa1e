import type { Written } from '../core/decoders/core.js';
import type { WrittenFieldsOf } from '../core/decoders/profile.js';
import type { MetadataOf, ProfileChoice } from '../hosts/profiles.js';

/** Strings, numbers, booleans, null, and arrays and plain objects of them. `undefined` leaves a key out. */
export type FieldValues = Readonly<Record<string, unknown>>;

/** The given fields, if each key of the profile has the type of what stands in a file. */
export type FieldsFor<P extends ProfileChoice, Given extends FieldValues> = Given &
  NoInfer<Checked<MetadataOf<P>, WrittenFieldsOf<P>, Given>>;

type Checked<M, W, Given extends FieldValues> = {
  readonly [K in keyof M as string extends K ? never : K]?:
    | OrWidened<K extends keyof W ? W[K] : Written<M[K]>, Given[K & string]>
    | undefined;
};

/** In a variable, `'fork'` is just a `string`, and only the decoder can tell whether it is one of the literals. */
type OrWidened<T, Given> = T | (string extends Given ? (T extends string ? string : never) : never);
