import fc from 'fast-check';
import { agentskills } from './models/agentskills.js';
import { CLAUDE } from './models/claude.js';
import { COPILOT } from './models/copilot.js';
import { CURSOR } from './models/cursor.js';
import { GEMINI } from './models/gemini.js';
import type { Model } from './models/model.js';
import { OPENCODE } from './models/opencode.js';
import { ROBOTA } from './models/robota.js';
import { structure } from './models/structure.js';

const models = {
  structure,
  ...ROBOTA,
  ...CLAUDE,
  agentskills,
  ...COPILOT,
  ...OPENCODE,
  ...GEMINI,
  ...CURSOR,
};

export type ModelledProfile = keyof typeof models;

export const MODELS: Readonly<Record<ModelledProfile, Model>> = models;

export const OWNED_KEYS: readonly string[] = [
  ...new Set(Object.values(MODELS).flatMap(({ fields }) => Object.keys(fields))),
];

/** The top-level keys that a diagnostic may name. */
export function ownedKeys(profile: ModelledProfile): string[] {
  const { fields, otherKeys } = MODELS[profile];
  return otherKeys === 'kept' ? [] : Object.keys(fields);
}

/** Draws from three profiles that require no key. They serve the properties that hold of any profile. */
export function forEachProfile<T>(build: (profile: ModelledProfile) => fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.oneof({ withCrossShrink: true }, build('agent'), build('skill'), build('bundle-skill'));
}
