import fc from 'fast-check';
import { assertExpected, assertInvariants } from '../decode/oracles.js';
import { assertJsYamlAgrees } from '../decode/second-opinion.js';
import { assertStableYamlAgrees } from '../decode/stable-yaml.js';
import { mutant, noise } from '../generators/mutations.js';
import { anySample } from '../generators/samples.js';
import type { Target } from './search.js';

/** Holds this decoder to each sample's expected result, to the invariants, and to two other parsers. */
export const ownDecoder: Target = {
  trials: fc.oneof(anySample, mutant, noise),

  async judge(trial) {
    const { content } = trial;
    try {
      if ('expected' in trial) assertExpected(trial);
      if (typeof content === 'string') {
        assertInvariants({ ...trial, content });
        assertJsYamlAgrees({ ...trial, content });
        assertStableYamlAgrees({ content });
      }
      return undefined;
    } catch (error) {
      return String(error);
    }
  },
};
