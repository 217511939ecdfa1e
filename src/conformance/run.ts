import type { Case } from './cases.js';
import { type Disagreement, judge, type Level } from './compare.js';
import type { Ask } from './implementation.js';

export interface Failure extends Case, Disagreement {}

/** After this many hangs in a row, the runner checks that the program answers anything at all. */
const PATIENCE = 3;
const NOT_RUN: Disagreement = {
  symptom: 'hang',
  failsOpen: false,
  reason: 'not run: timed out even on an empty file. Is each reply flushed?',
};

/** Gives the cases that fail, in the order given. */
export async function runCases(cases: readonly Case[], ask: Ask, level: Level): Promise<Failure[]> {
  const failures: Failure[] = [];
  let hangsInARow = 0;

  for (const [index, testCase] of cases.entries()) {
    const easiest = { id: 'empty-file', profile: testCase.profile, content: '' };
    if (hangsInARow === PATIENCE && (await ask(easiest)).kind === 'hang') {
      return [...failures, ...cases.slice(index).map((unasked) => ({ ...unasked, ...NOT_RUN }))];
    }
    const answer = await ask(testCase);
    hangsInARow = answer.kind === 'hang' ? hangsInARow + 1 : 0;
    const disagreement = judge(testCase.expect, answer, level);
    if (disagreement) failures.push({ ...testCase, ...disagreement });
  }
  return failures;
}
