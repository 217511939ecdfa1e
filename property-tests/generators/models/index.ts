// The models of the conformance suites' profiles. They are written from the specification and share nothing with the
// decoder, so that they can find its mistakes. Every other profile gets its model from `derive.ts`.
import fc from 'fast-check';
import type { SuiteProfile } from '../../../src/hosts/suites.js';
import { agentskills } from './agentskills.js';
import { CLAUDE } from './claude.js';
import type { Model } from './model.js';
import { ROBOTA } from './robota.js';
import { structure } from './structure.js';

export const MODELS: Readonly<Record<SuiteProfile, Model>> = { structure, ...ROBOTA, ...CLAUDE, agentskills };

export const OWNED_KEYS: readonly string[] = [
  ...new Set(Object.values(MODELS).flatMap(({ fields }) => Object.keys(fields))),
];

/** Draws from three profiles that require no key, for the properties that are true of any profile. */
export function forEachModel<T>(build: (model: Model) => fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.oneof({ withCrossShrink: true }, ...Object.values(ROBOTA).map(build));
}
