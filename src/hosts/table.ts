// The format of a host's `generated.json`, which `npm run hosts:update` writes from the makers' own packages.
import type { Bounds, Literal } from '../core/decoders/shape.js';

export interface Table {
  /** The version of the host that the table describes. */
  readonly version: string;
  /** The type of each kind of file, and the parts that several types share. */
  readonly types: Readonly<Record<string, Type>>;
}

export type Type =
  /** `string`, `nonEmptyString`, `url`, `number`, `integer`, `boolean`, `null`, `any`, or the `#name` of another type. */
  | string
  | { readonly string: Bounds }
  | { readonly number: Bounds }
  | { readonly values: readonly Literal[] }
  | { readonly list: Type; readonly minItems?: number }
  /** A map with any keys. */
  | { readonly record: Type; readonly keyPattern?: string; readonly minItems?: number }
  | Struct
  | { readonly anyOf: readonly Type[] }
  /** The host ignores a wrong value here, and loads the rest of the file. */
  | { readonly forgiving: Type };

export interface Struct {
  readonly keys: Readonly<Record<string, Type>>;
  readonly required?: readonly string[];
  /** The host refuses any other key. */
  readonly closed?: boolean;
  /** The type of any other key. */
  readonly rest?: Type;
}
