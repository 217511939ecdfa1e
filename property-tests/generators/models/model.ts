import type { ProfileChoice } from '../../../src/hosts/profiles.js';
import type { Kind } from '../kinds.js';

export type ProfileOrStructure = ProfileChoice | 'structure';

/** What the generators know of a profile: the values that each key accepts and refuses. */
export interface Model {
  readonly profile: ProfileOrStructure;
  readonly fields: Readonly<Record<string, Kind>>;
  readonly required?: readonly string[];
  /** What the metadata holds for the keys that a file lacks. */
  readonly defaults?: Readonly<Record<string, unknown>>;
  /** An unknown key is refused, or is kept if its value is of this kind. By default it is ignored. */
  readonly unknownKeys?: 'refused' | Kind | undefined;
  /** The key `model` is refused unless there is a `context`. */
  readonly modelNeedsFork?: boolean;
}

/** The top-level keys that a diagnostic may name. */
export function ownedKeys({ profile, fields }: Model): string[] {
  return profile === 'structure' ? [] : Object.keys(fields);
}
