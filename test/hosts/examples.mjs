// What the unit tests and the trials both make of a fact's examples.

/** A fact's examples as a list, the good one first. */
export function examplesOf(fact) {
  const { bad, good, trial } = fact.examples();
  return [good, ...[bad].flat()].map((files, index) => ({
    label: index === 0 ? 'good' : `bad ${index}`,
    isGood: index === 0,
    files,
    trial,
  }));
}
