import fc from 'fast-check';
import { count, flag, hint, type Kind, nonEmptyText, oneOf, scalars } from './kinds.js';
import { denyList, stringList } from './list-kinds.js';

const skill = {
  name: nonEmptyText,
  description: nonEmptyText,
  model: nonEmptyText,
  agent: nonEmptyText,
  loop: nonEmptyText,
  license: nonEmptyText,
  'disable-model-invocation': flag,
  'user-invocable': flag,
  invocable: flag,
  'allowed-tools': stringList,
  'argument-hint': hint,
  metadata: scalars,
  context: oneOf('fork'),
  effort: oneOf('none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'),
};

const agent = {
  name: nonEmptyText,
  description: nonEmptyText,
  model: nonEmptyText,
  signal: nonEmptyText,
  tools: stringList,
  disallowedTools: denyList,
  maxTurns: count,
};

export type ModelledProfile = 'skill' | 'bundle-skill' | 'agent';

export const FIELDS: Record<ModelledProfile, Record<string, Kind>> = {
  skill,
  'bundle-skill': { ...skill, tags: stringList },
  agent,
};

export const OWNED_KEYS: readonly string[] = [...new Set(Object.values(FIELDS).flatMap(Object.keys))];

export function forEachProfile<T>(build: (profile: ModelledProfile) => fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.oneof({ withCrossShrink: true }, build('agent'), build('skill'), build('bundle-skill'));
}
