import type { Json } from '../decoders/collections.js';
import type { MetadataOf, ProfileChoice } from '../hosts/profiles.js';

/**
 * Strings, numbers, booleans, null, and arrays and plain objects of them. `undefined` leaves a key out.
 * A key that the profile owns has its type.
 */
export type FieldsFor<P extends ProfileChoice> = NoInfer<Written<MetadataOf<P>>>;

type Written<M> = { readonly [K in keyof M]?: WrittenValue<M[K]> | undefined } & Readonly<
  Record<string, unknown>
>;

/** What JSON cannot hold came from a conversion, whose input has no type here. */
type WrittenValue<T> = T extends readonly string[] ? T | string : T extends Json | undefined ? T : unknown;
