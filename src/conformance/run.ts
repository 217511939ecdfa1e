import type { Case } from './cases.js';
import { compare, type Disagreement, type Level } from './compare.js';
import type { Implementation } from './implementation.js';
import type { Request } from './protocol.js';

export interface Failure extends Disagreement {
  readonly id: string;
}

/** After this many hangs in a row, the runner checks that the program answers anything at all. */
const PATIENCE = 3;
const EASIEST_REQUEST: Request = { id: 'empty-file', profile: 'skill', content: '' };
const NOT_RUN = 'not run: timed out even on an empty file. Is each reply flushed?';

/** Gives the cases that fail: first those that fail open, then the others, each in the order given. */
export async function runCases(
  cases: readonly Case[],
  implementation: Implementation,
  level: Level,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  let hangsInARow = 0;

  for (const [index, testCase] of cases.entries()) {
    if (hangsInARow === PATIENCE && (await implementation.ask(EASIEST_REQUEST)).kind === 'hang') {
      failures.push(...cases.slice(index).map(({ id }) => ({ id, failsOpen: false, reason: NOT_RUN })));
      break;
    }
    const answer = await implementation.ask(testCase);
    hangsInARow = answer.kind === 'hang' ? hangsInARow + 1 : 0;
    const disagreement =
      answer.kind === 'reply'
        ? compare(testCase.expect, answer.reply, level)
        : { failsOpen: false, reason: answer.reason };
    if (disagreement) failures.push({ id: testCase.id, ...disagreement });
  }
  return failures.sort((a, b) => Number(b.failsOpen) - Number(a.failsOpen));
}
