import type { Case } from './cases.js';

export interface Tally {
  readonly total: number;
  readonly passed: number;
}

export interface Score extends Tally {
  readonly accept: Tally;
  readonly refuse: Tally;
  /** The lower of the two shares, so that refusing or accepting everything scores 0. */
  readonly score: number;
}

export function scoreOf(cases: readonly Case[], failedIds: ReadonlySet<string>): Score {
  const tally = (some: readonly Case[]): Tally => ({
    total: some.length,
    passed: some.filter(({ id }) => !failedIds.has(id)).length,
  });
  const accept = tally(cases.filter(({ expect }) => expect.ok));
  const refuse = tally(cases.filter(({ expect }) => !expect.ok));
  return { ...tally(cases), accept, refuse, score: Math.min(share(accept), share(refuse)) };
}

/** A filter can leave one side with no case, and then the other side decides. */
function share({ total, passed }: Tally): number {
  return total === 0 ? 1 : passed / total;
}
