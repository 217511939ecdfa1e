import fc from 'fast-check';

const BATCH = 50;
const MAX_BATCHES = 40;
const ENOUGH = 5;

/**
 * The values of `candidates` that are not `undefined`, or `undefined` if a search finds none.
 * A plain `filter` would loop forever there, as it would on a user's check that nothing satisfies.
 */
export function search<T>(candidates: fc.Arbitrary<T | undefined>): fc.Arbitrary<T> | undefined {
  const isFound = (candidate: T | undefined): candidate is T => candidate !== undefined;
  const found: T[] = [];
  for (let seed = 0; seed < MAX_BATCHES; seed++) {
    found.push(...fc.sample(candidates, { seed, numRuns: BATCH }).filter(isFound));
    if (found.length >= ENOUGH) return candidates.filter(isFound);
  }
  // These are so rare that drawing new ones would be slow.
  return found.length > 0 ? fc.constantFrom(...found) : undefined;
}
