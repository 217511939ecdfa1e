type KeysOfAny<Union> = Union extends unknown ? keyof Union : never;

/**
 * A union in which each case forbids the keys that only the others have. TypeScript would otherwise accept a mix of
 * two cases, and would not let us read a key before we know the case.
 */
export type OneOf<Union, Keys extends PropertyKey = KeysOfAny<Union>> = Union extends unknown
  ? Union & { readonly [Key in Exclude<Keys, keyof Union>]?: undefined }
  : never;
