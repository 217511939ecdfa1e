import fc from 'fast-check';

/** Fixed, so that a failure in CI is a failure on every machine. `npm run fuzz` explores other seeds. */
export const SETTINGS = { seed: 20_260_822, numRuns: 200 } as const;

/** Asserts a property with the shared seed. Await the result if the property is asynchronous. */
export function check<T>(property: fc.IRawProperty<T>, overrides: fc.Parameters<T> = {}) {
  return fc.assert(property, { ...SETTINGS, ...overrides });
}
