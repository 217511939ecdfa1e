export { array, json, record, scalars } from './collections.js';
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
export { exact, required, struct } from './struct.js';
export { map, refine, union } from './transform.js';
