import { type Disagreement, judge, type Level } from './compare.js';
import type { Answer } from './implementation.js';
import { isObject } from './json.js';
import type { Input, Outcome, Reply } from './protocol.js';
import { reference } from './reference.js';

/** A file to try. A generated one comes with its result, and a mutated one is compared with the reference. */
export interface Trial extends Input {
  readonly expected?: Outcome;
}

export interface Difference extends Input, Disagreement {
  readonly expected: Outcome;
  readonly answer: Answer;
}

/** A mutated header can break several of these rules at once, and which is noticed first depends on the parser. */
const STRUCTURAL: readonly unknown[] = [
  'limit-exceeded',
  'yaml-syntax',
  'alias-or-merge-forbidden',
  'unsupported-yaml',
  'duplicate-key',
  'root-type',
];

export function differenceOf(trial: Trial, answer: Answer, level: Level): Difference | undefined {
  const expected = trial.expected ?? reference(trial);
  // A number that is not finite is valid YAML, but JSON cannot carry it, so no reply could be right.
  if (trial.profile === 'structure' && !expected.ok && expected.diagnostics[0]?.code === 'invalid-value')
    return undefined;
  const eitherCodeFits =
    !trial.expected && answer.kind === 'reply' && isStructural(expected) && isStructural(answer.reply);
  const disagreement = judge(expected, answer, eitherCodeFits ? 1 : level);
  return disagreement && { ...trial, expected, answer, ...disagreement };
}

function isStructural(outcome: Outcome | Reply): boolean {
  if (outcome.ok || !Array.isArray(outcome.diagnostics)) return false;
  const [first, ...others]: unknown[] = outcome.diagnostics;
  return others.length === 0 && isObject(first) && STRUCTURAL.includes(first.code);
}
