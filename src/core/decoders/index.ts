export { array, json, record, scalars } from './collections.js';
export { describe } from './describe.js';
export { discriminatedUnion } from './discriminated-union.js';
export { denyList, globList, stringList } from './lists.js';
export {
  boolean,
  hint,
  integer,
  literal,
  looseBoolean,
  nonEmptyString,
  number,
  scalarText,
  string,
} from './scalars.js';
export { standard } from './standard.js';
export { exact, required, struct, withDefault } from './struct.js';
export { map, refine } from './transform.js';
export { nullable, union } from './union.js';
