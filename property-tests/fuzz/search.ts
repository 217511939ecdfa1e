import fc from 'fast-check';
import type { Input, Sample } from '../generators/sample.js';

/** A sample carries its expected result. A mutated file has none. */
export type Trial = Sample<string | Uint8Array> | Input;

export interface Target {
  readonly trials: fc.Arbitrary<Trial>;
  /** Says what is wrong with the result of a trial, if anything is. */
  judge(trial: Trial): Promise<string | undefined>;
}

export interface Budget {
  readonly seed: number;
  readonly seconds: number;
  /** Runs only the trial at this index. */
  readonly replay?: number | undefined;
}

export interface Finding {
  readonly trial: Trial;
  readonly reason: string;
}

/** Runs trials until one fails or the time is up. Shrinking is never cut short. */
export async function search(
  target: Target,
  { seed, seconds, replay }: Budget,
): Promise<{ count: number; finding?: Finding & { index: number } }> {
  const deadline = performance.now() + seconds * 1000;
  let last: Finding | undefined;

  const property = fc.asyncProperty(target.trials, async (trial) => {
    if (!last && performance.now() > deadline) throw new fc.PreconditionFailure(true);
    const reason = await target.judge(trial);
    if (reason !== undefined) last = { trial, reason };
    return reason === undefined;
  });
  const range = replay === undefined ? { numRuns: Infinity } : { numRuns: 1, path: String(replay) };
  const run = await fc.check(property, { seed, ...range });

  if (run.counterexamplePath === null) return { count: run.numRuns };
  if (!last) throw run.errorInstance;
  // The rest of fast-check's path is the steps of shrinking, which a replay takes again by itself.
  const index = Number.parseInt(run.counterexamplePath, 10);
  return { count: run.numRuns, finding: { ...(await cutDown(target, last)), index } };
}

/** fast-check shrinks the recipe of a file. This deletes from the text itself, for as long as it still fails. */
async function cutDown(target: Target, found: Finding): Promise<Finding> {
  const { profile, content, strict = false } = found.trial;
  // A long file is about a limit, and deleting from it would take minutes.
  if (typeof content !== 'string' || content.length > 2000) return found;

  for (const shorter of deletions([...content])) {
    const trial = { profile, content: shorter, strict };
    const reason = await target.judge(trial);
    if (reason !== undefined) return cutDown(target, { trial, reason });
  }
  return found;
}

function* deletions(characters: readonly string[]): Generator<string> {
  for (const width of [64, 16, 8, 4, 3, 2, 1]) {
    for (let at = 0; at + width <= characters.length; at += Math.ceil(width / 4)) {
      yield characters.toSpliced(at, width).join('');
    }
  }
}
