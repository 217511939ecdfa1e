import fc from 'fast-check';
import { compare, type Level } from '../../src/conformance/compare.js';
import type { Implementation } from '../../src/conformance/implementation.js';
import { isObject, type Outcome, type Reply, toOutcome } from '../../src/conformance/protocol.js';
import { decode } from '../decode/oracles.js';
import { mutant } from '../generators/mutations.js';
import { parserTrap } from '../generators/parser-traps.js';
import { toSample } from '../generators/sample.js';
import { textSample } from '../generators/samples.js';
import type { Target } from './search.js';

/** A mutated header can break several of these rules at once, and which is noticed first is up to the parser. */
const STRUCTURAL: readonly unknown[] = [
  'limit-exceeded',
  'yaml-syntax',
  'alias-or-merge-forbidden',
  'unsupported-yaml',
  'duplicate-key',
  'root-type',
];

/** Holds another implementation to each sample's expected result, and to this decoder on mutated files. */
export function otherDecoder(implementation: Implementation, level: Level): Target {
  return {
    trials: fc.oneof(
      { arbitrary: textSample, weight: 10 },
      { arbitrary: mutant, weight: 10 },
      {
        arbitrary: parserTrap.map(toSample).map(({ profile, content }) => ({ profile, content })),
        weight: 1,
      },
    ),

    async judge(trial) {
      const answer = await implementation.ask({
        id: 'fuzz',
        profile: trial.profile,
        content: String(trial.content),
      });
      if (answer.kind !== 'reply') return answer.reason;
      if ('expected' in trial) return compare(trial.expected, answer.reply, level)?.reason;

      const reference = toOutcome(decode(trial));
      const eitherCodeFits = isStructural(reference) && isStructural(answer.reply);
      return compare(reference, answer.reply, eitherCodeFits ? 1 : level)?.reason;
    },
  };
}

function isStructural(outcome: Outcome | Reply): boolean {
  if (outcome.ok || !Array.isArray(outcome.diagnostics)) return false;
  const [first, ...others]: unknown[] = outcome.diagnostics;
  return others.length === 0 && isObject(first) && STRUCTURAL.includes(first.code);
}
