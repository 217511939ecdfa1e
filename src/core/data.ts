// Plain JavaScript data, such as a config object or a header that another parser has read.

export function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null) return false;
  // An object from another realm has another `Object.prototype`, so only the length of the chain is compared.
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

/** Copies arrays and plain objects, and shares anything else. */
export function copyOfData(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOfData);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, copyOfData(child)]));
}
