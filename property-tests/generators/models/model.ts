import type { Kind } from '../kinds.js';

/** A profile as its documentation has it. It shares nothing with the decoder's tables, so that it can find their mistakes. */
export interface Model {
  readonly fields: Readonly<Record<string, Kind>>;
  readonly required?: readonly string[];
  /** What becomes of any other key. By default it is ignored. */
  readonly otherKeys?: 'kept' | 'refused';
  /** Keys of the profile that no generated file has. */
  readonly leftOut?: readonly string[];
  /** A `model` is refused unless there is a `context`. */
  readonly modelNeedsFork?: boolean;
}
