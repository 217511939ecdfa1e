import type { Json } from '../core/decoders/collections.js';
import type { MetadataOf, ProfileChoice } from '../hosts/profiles.js';

/** Strings, numbers, booleans, null, and arrays and plain objects of them. `undefined` leaves a key out. */
export type FieldValues = Readonly<Record<string, unknown>>;

/** The given fields, if each key of the profile has its type. */
export type FieldsFor<P extends ProfileChoice, Given extends FieldValues> = Given &
  NoInfer<Written<MetadataOf<P>, Given>>;

type Written<M, Given extends FieldValues> = {
  readonly [K in keyof M as string extends K ? never : K]?:
    | WrittenValue<M[K]>
    | Widened<M[K], Given[K & string]>
    | undefined;
};

/** A type that JSON cannot hold comes from `D.map`, whose input type is not known here. */
type WrittenValue<T> = T extends readonly string[] ? T | string : T extends Json | undefined ? T : unknown;

/** In a variable, `'fork'` is just a `string`, and only the decoder can tell whether it is one of the literals. */
type Widened<T, Given> = string extends Given ? (T extends string ? string : never) : never;
